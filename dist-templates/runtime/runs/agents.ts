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
}

/** Answers agent tickets: a host's command line, or a scenario. */
export type Agents = (effect: AgentEffect, context: AgentContext) => Promise<AgentOutcome>;

export function isTooLarge(reply: unknown): boolean {
  return Buffer.byteLength(JSON.stringify(reply) ?? "") > MAX_ANSWER_BYTES;
}
