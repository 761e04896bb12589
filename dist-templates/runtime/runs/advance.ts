/** Performs a run's pending effects until only people, or agents that somebody else calls, are left. */
import { checkReply } from "../../protocol/answers.ts";
import type { AgentEffect, Effect, RuntimeEffect } from "../../protocol/effects.ts";
import type { JsonObject } from "../../protocol/json.ts";
import { MAX_ANSWER_BYTES } from "../../protocol/limits.ts";
import type { AgentOutcome, Agents } from "../drivers/agents.ts";
import type { EffectContext } from "../effects/context.ts";
import { beginning, type Run } from "./run.ts";
import { promptFor } from "./tickets.ts";

/** How soon what another process recorded is noticed. */
const POLL_MS = 150;
const RENEW_MS = 30_000;
/** These move files or git's own records about, so they share one lease and take turns. */
const ONE_AT_A_TIME: readonly Effect["kind"][] = ["worktree", "merge", "discard", "restore"];
const CALLING_AGENTS = "calling agents";

export interface AdvanceOptions {
  /** Answers agent tickets. It is asked for only once one is due. Without it, they are left pending. */
  agents?: () => Promise<Agents>;
  /** On abort, effects in progress are ended and left unanswered, and `advance` rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called at first, and whenever the journal has grown and the script has caught up. */
  onChange?: (run: Run) => void;
}

type Performable = AgentEffect | RuntimeEffect;

/** Whether some live process is calling this run's agents itself. */
export function isDrivenHeadless(run: Run): boolean {
  return run.journal.locks.isHeld(CALLING_AGENTS);
}

export async function advance(run: Run, { agents, signal, onChange }: AdvanceOptions = {}): Promise<void> {
  const { locks } = run.journal;
  const tasks = new Map<string, { controller: AbortController; ended: Promise<void> }>();
  const failures: unknown[] = [];
  let wake = (): void => {};

  const tryToStart = (effect: Performable): void => {
    // Without the lease, another process is performing it, and this one waits for that answer.
    const lease = locks.lease(ONE_AT_A_TIME.includes(effect.kind) ? "files" : `ticket ${effect.ticket}`);
    if (!lease) return;
    const controller = new AbortController();
    const ended = attempt(run, effect, contextOf(run, controller.signal, lease.adopt), agents)
      .catch((error: unknown) => {
        if (!controller.signal.aborted) failures.push(error);
      })
      .finally(() => {
        lease.release();
        tasks.delete(effect.ticket);
        wake();
      });
    tasks.set(effect.ticket, { controller, ended });
  };

  await run.refresh();
  if (run.ledger.ended) return;
  locks.recover();
  run.holdTree();
  const presence = agents && locks.share(CALLING_AGENTS);
  try {
    for (let shown = 0, renewed = 0; ; ) {
      const renew = Date.now() - renewed > RENEW_MS;
      if (renew) renewed = Date.now();
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      await (renew ? run.save() : run.refresh());
      if (shown < run.journal.entries.length) onChange?.(run);
      shown = run.journal.entries.length;
      signal?.throwIfAborted();
      if (failures.length > 0) throw failures[0];

      for (const [ticket, { controller }] of tasks) if (!run.isPending(ticket)) controller.abort();
      const own = run.pending.filter((effect): effect is RuntimeEffect => !["agent", "person"].includes(effect.kind));
      const due = [...own, ...(agents ? run.calls.allowed : [])];
      if (due.length === 0 && tasks.size === 0) break;
      for (const effect of due) if (!tasks.has(effect.ticket)) tryToStart(effect);

      // Uneven, so that two processes which both stepped back from a lease do not meet again.
      const timer = setTimeout(wake, POLL_MS * (0.5 + Math.random()));
      await woken;
      clearTimeout(timer);
    }
    await run.save();
  } finally {
    for (const { controller } of tasks.values()) controller.abort();
    await Promise.all(Array.from(tasks.values(), ({ ended }) => ended));
    presence?.release();
  }
}

function contextOf(run: Run, signal: AbortSignal, onSpawn: (pid: number) => void): EffectContext {
  const { root, id, folder, start, opened, ledger } = run;
  return {
    root,
    run: id,
    folder,
    artifacts: start.run.dir,
    base: opened.base,
    scripted: ledger.scripted,
    signal,
    onSpawn,
  };
}

async function attempt(
  run: Run,
  effect: Performable,
  context: EffectContext,
  findAgents: AdvanceOptions["agents"],
): Promise<void> {
  const { ticket } = effect;
  const agents = effect.kind === "agent" ? await findAgents?.() : undefined;
  const { perform } = await import("../effects/perform.ts");
  context.signal.throwIfAborted();

  // Decided under the journal's lock: the lease's last holder may have answered a moment ago.
  let begun = false;
  await run.record(() => {
    if (!run.isPending(ticket)) return [];
    if (effect.kind === "agent" && !run.calls.allowed.includes(effect)) return [];
    if (effect.kind === "command" && !effect.repeatable && run.ledger.begun.has(ticket)) {
      return [{ type: "answered", ticket, answer: { interrupted: true } }];
    }
    begun = true;
    return [beginning(effect)];
  });
  if (!begun) return;

  if (effect.kind !== "agent") {
    await run.answer(ticket, { answer: await perform(effect, context) });
  } else if (agents) {
    const outcome = await agents({ ...effect, prompt: promptFor(run, effect) }, { ...context, workflow: run.workflow });
    // An agent that was ended on purpose has not failed: it is called again when the run resumes.
    if ("reply" in outcome.answer || !context.signal.aborted) await run.answer(ticket, checked(effect, outcome));
  }
}

/** No reply reaches the journal unchecked, whoever brought it. */
function checked({ schema }: AgentEffect, { answer, call }: AgentOutcome): AgentOutcome {
  if (!("reply" in answer)) return { answer, call };
  if (Buffer.byteLength(JSON.stringify(answer.reply)) > MAX_ANSWER_BYTES) {
    return {
      answer: { invalid: ["The answer is larger than 1 MB. Put long text in a file and name the file."] },
      call,
    };
  }
  const { value, problems } = checkReply(schema, answer.reply);
  return { answer: problems.length > 0 ? { invalid: problems } : { reply: value as JsonObject }, call };
}
