import type { AgentAnswer, AgentEffect } from "#protocol/effects.ts";
import { MAX_ANSWER_BYTES } from "#protocol/limits.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { EffectContext } from "../effects/context.ts";
import type { CallFacts } from "../journal/entries.ts";

export interface AgentContext extends EffectContext {
  workflow: Workflow;
}

export interface AgentOutcome {
  answer: AgentAnswer;
  call?: CallFacts;
  /** The host is `unavailable` only for now. `resetAt` is the time that it named, in milliseconds. */
  outage?: { resetAt?: number };
}

/** Answers agent tickets: a host's command line, or a scenario. */
export type Agents = (effect: AgentEffect, context: AgentContext) => Promise<AgentOutcome>;

/** The agent calls that this process makes itself. */
export interface AgentCaller {
  takes(effect: AgentEffect): boolean;
  /**
   * Rejects when there is nobody to call; the ticket has then not begun. A call that gives only `notices` hands its
   * ticket back, for the run's own host to answer.
   */
  connect(): Promise<(effect: AgentEffect, context: AgentContext) => Promise<AgentOutcome | { notices: string[] }>>;
}

/** Makes every call. The agents are looked for only once a call is due. */
export function callerOn(findAgents: () => Promise<Agents>): AgentCaller {
  let found: Promise<Agents> | undefined;
  return { takes: () => true, connect: () => (found ??= findAgents()) };
}

export function isTooLarge(reply: unknown): boolean {
  return Buffer.byteLength(JSON.stringify(reply) ?? "") > MAX_ANSWER_BYTES;
}
