/** One try at one effect: record that it began, perform it, record its answer. */

import { checkReply } from "#protocol/answers.ts";
import type { AgentEffect, RuntimeEffect } from "#protocol/effects.ts";
import type { JsonObject } from "#protocol/json.ts";
import { isPoll } from "#protocol/sleep.ts";
import { goesOnInPause } from "#protocol/steering.ts";
import type { EffectContext } from "../effects/context.ts";
import { type Answered, beginning, type Entry } from "../journal/entries.ts";
import { type AgentCaller, type AgentOutcome, isTooLarge } from "./agents.ts";
import { filesBefore } from "./files-before.ts";
import { earlierPass } from "./reuse.ts";
import type { Run } from "./run.ts";
import { lookAt, putOff } from "./sleeping.ts";
import { promptFor, TOO_LARGE } from "./tickets.ts";

export type Performable = AgentEffect | RuntimeEffect;

/** Asked before an effect's beginning is recorded, and between that and its start. What it refuses stays pending. */
export type Admission = Record<"mayBegin" | "mayStart", (effect: Performable) => Promise<boolean>>;

/** This process holds the effect's lease. Nothing is recorded as an answer if this rejects. */
export async function performOnce(
  run: Run,
  effect: Performable,
  caller: AgentCaller | undefined,
  control: Pick<EffectContext, "signal" | "onSpawn">,
  admits: (stage: keyof Admission) => Promise<boolean>,
): Promise<void> {
  const { ticket } = effect;
  if (!(await admits("mayBegin"))) return;
  const starts = async (): Promise<boolean> => (await begin(run, effect, caller, control.signal)) && admits("mayStart");
  const context = { ...contextOf(run, control), earlierPass: (key: string) => earlierPass(run, ticket, key) };

  const answer = (facts: Pick<Answered, "answer" | "call">): Promise<void> =>
    run.record(() => (run.isPending(ticket) ? [{ type: "answered", ticket, ...facts }] : []));

  if (effect.kind === "sleep" || isPoll(effect)) {
    const ended = await lookAt(run, effect, context);
    return ended && answer({ answer: ended });
  }
  if (effect.kind !== "agent") {
    if (await starts()) await answer({ answer: await run.perform(effect, context) });
    return;
  }
  const call = await caller?.connect();
  if (!call || !(await starts())) return;
  const outcome = await call({ ...effect, prompt: promptFor(run, effect) }, { ...context, workflow: run.workflow });
  if (!("answer" in outcome)) return run.record(() => [{ type: "fell-back", ticket, notices: outcome.notices }]);
  if (outcome.outage && run.workflow.kind !== "gate") return putOff(run, ticket, outcome);
  // An agent that was ended on purpose has not failed: it is called again when the run resumes.
  if ("reply" in outcome.answer || !control.signal.aborted) await answer(checked(effect, outcome));
}

export function contextOf(run: Run, control: Pick<EffectContext, "signal" | "onSpawn">): EffectContext {
  const { tree: root, id, folder, start, opened, progress, workflow } = run;
  return {
    root,
    run: id,
    folder,
    artifacts: start.run.dir,
    base: opened.base,
    start: opened.start,
    trunk: workflow.trunk,
    scripted: progress.scripted,
    varsReplaced: workflow.replacedVars !== undefined,
    secrets: run.secrets,
    acceptedIds: progress.acceptedIds,
    ...control,
  };
}

/** Whether to go ahead. That is decided under the journal's lock: the lease's last holder may have just answered. */
async function begin(
  run: Run,
  effect: Performable,
  caller: AgentCaller | undefined,
  signal: AbortSignal,
): Promise<boolean> {
  const { ticket } = effect;
  let begun = false;
  const files = await filesBefore(run, [effect]);
  signal.throwIfAborted();
  await run.record(() => {
    if (!run.isPending(ticket) || (run.progress.paused && !goesOnInPause(effect))) return [];
    // The script has not heard of the stop yet, so it may no longer want this.
    if (run.progress.stopping && !run.history.includes(run.progress.stopping as Entry)) return [];
    if (effect.kind === "agent" && !(caller?.takes(effect) && run.calls.allowed.includes(effect))) return [];
    if (effect.kind === "command" && !effect.repeatable && !effect.idempotent && run.progress.begun.has(ticket)) {
      return [{ type: "answered", ticket, answer: { interrupted: true } }];
    }
    begun = true;
    return [{ ...beginning(effect), files }];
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
