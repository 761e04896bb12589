/** One try at one effect: record that it began, perform it, record its answer. */

import type { Roster } from "#hosts/roster.ts";
import { checkReply } from "#protocol/answers.ts";
import type { AgentEffect, RuntimeEffect } from "#protocol/effects.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { JsonObject } from "#protocol/json.ts";
import type { EffectContext } from "../effects/context.ts";
import { type AgentContext, type AgentOutcome, type Agents, isTooLarge } from "./agents.ts";
import { beginning, type Run } from "./run.ts";
import { promptFor, TOO_LARGE } from "./tickets.ts";

export type Performable = AgentEffect | RuntimeEffect;

type Call = (effect: AgentEffect, context: AgentContext) => Promise<AgentOutcome | { notices: string[] }>;

/** The agent calls that this process makes itself. */
export interface Caller {
  takes(effect: AgentEffect): boolean;
  /** Rejects when there is nobody to call. The ticket has then not begun. */
  connect(): Promise<Call>;
}

export function callerOn(findAgents: () => Promise<Agents>): Caller {
  let found: Promise<Agents> | undefined;
  return { takes: () => true, connect: () => (found ??= findAgents()) };
}

/** Calls only the other hosts that a `via` names. What none of them can take is left for `own`. */
export function viaCaller({ root, workflow, ledger }: Run, own: HostId | undefined): Caller {
  if (own === undefined) return { takes: () => false, connect: () => Promise.reject(new Error("No host is known.")) };
  let roster: Roster | undefined;
  return {
    takes: ({ via = [], ticket }) => via.some((host) => host !== own) && !ledger.fellBack.has(ticket),
    async connect() {
      const { Roster } = await import("#hosts/roster.ts");
      const hosts = roster ?? new Roster({ root, workflow });
      roster = hosts;
      return (effect, context) => hosts.elsewhere(own, effect, context);
    },
  };
}

/** The caller holds the effect's lease. Nothing is recorded as an answer if this rejects. */
export async function attempt(
  run: Run,
  effect: Performable,
  caller: Caller,
  control: Pick<EffectContext, "signal" | "onSpawn">,
): Promise<void> {
  const { tree: root, id, folder, start, opened, ledger, workflow } = run;
  const { ticket } = effect;
  const context = {
    root,
    run: id,
    folder,
    artifacts: start.run.dir,
    base: opened.base,
    scripted: ledger.scripted,
    ...control,
  };

  if (effect.kind !== "agent") {
    const { perform } = await import("../effects/perform.ts");
    if (await begin(run, effect, caller, control.signal))
      await run.answer(ticket, { answer: await perform(effect, context) });
    return;
  }
  const call = await caller.connect();
  if (!(await begin(run, effect, caller, control.signal))) return;
  const outcome = await call({ ...effect, prompt: promptFor(run, effect) }, { ...context, workflow });
  if (!("answer" in outcome)) return run.record(() => [{ type: "fell-back", ticket, notices: outcome.notices }]);
  // An agent that was ended on purpose has not failed: it is called again when the run resumes.
  if ("reply" in outcome.answer || !control.signal.aborted) await run.answer(ticket, checked(effect, outcome));
}

/** Whether to go ahead. That is decided under the journal's lock: the lease's last holder may have just answered. */
async function begin(run: Run, effect: Performable, caller: Caller, signal: AbortSignal): Promise<boolean> {
  const { ticket } = effect;
  let begun = false;
  signal.throwIfAborted();
  await run.record(() => {
    if (!run.isPending(ticket)) return [];
    if (effect.kind === "agent" && !(caller.takes(effect) && run.calls.allowed.includes(effect))) return [];
    if (effect.kind === "command" && !effect.repeatable && run.ledger.begun.has(ticket)) {
      return [{ type: "answered", ticket, answer: { interrupted: true } }];
    }
    begun = true;
    return [beginning(effect)];
  });
  return begun;
}

/** No reply reaches the journal unchecked, whoever brought it. */
function checked({ schema }: AgentEffect, { answer, call }: AgentOutcome): AgentOutcome {
  if (!("reply" in answer)) return { answer, call };
  if (isTooLarge(answer.reply)) return { answer: { invalid: [TOO_LARGE] }, call };
  const { value, problems } = checkReply(schema, answer.reply);
  return { answer: problems.length > 0 ? { invalid: problems } : { reply: value as JsonObject }, call };
}
