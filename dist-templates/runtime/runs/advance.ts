/** Performs a run's pending effects until only people, or agents that somebody else calls, are left. */
import type { Effect, RuntimeEffect } from "../../protocol/effects.ts";
import type { HostId } from "../../protocol/hosts.ts";
import type { Agents } from "../drivers/agents.ts";
import { attempt, type Caller, callerOn, type Performable, viaCaller } from "./attempt.ts";
import type { Run } from "./run.ts";

/** How soon what another process recorded is noticed. */
const POLL_MS = 150;
const RENEW_MS = 30_000;
/** These move files or git's own records about, so they share one lease and take turns. */
const ONE_AT_A_TIME: readonly Effect["kind"][] = ["worktree", "merge", "discard", "restore"];
const CALLING_AGENTS = "calling agents";

export interface AdvanceOptions {
  /** Answers agent tickets. It is asked for only once one is due. Without it, they are left pending. */
  agents?: () => Promise<Agents>;
  /** Without `agents`: the host whose subagents answer. A call whose `via` names another is then made from here. */
  ownHost?: HostId;
  /** On abort, effects in progress are ended and left unanswered, and `advance` rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called at first, and whenever the journal has grown and the script has caught up. */
  onChange?: (run: Run) => void;
}

/** Whether some live process is calling this run's agents itself. */
export function isDrivenHeadless(run: Run): boolean {
  return run.journal.locks.isHeld(CALLING_AGENTS);
}

export async function advance(run: Run, options: AdvanceOptions = {}): Promise<void> {
  const { agents, ownHost, signal, onChange } = options;
  const caller: Caller = agents ? callerOn(agents) : viaCaller(run, ownHost);
  const { locks } = run.journal;
  const tasks = new Map<string, { controller: AbortController; ended: Promise<void> }>();
  const failures: unknown[] = [];
  let wake = (): void => {};

  const tryToStart = (effect: Performable): void => {
    // Without the lease, another process is performing it, and this one waits for that answer.
    const lease = locks.lease(ONE_AT_A_TIME.includes(effect.kind) ? "files" : `ticket ${effect.ticket}`);
    if (!lease) return;
    const controller = new AbortController();
    const ended = attempt(run, effect, caller, { signal: controller.signal, onSpawn: lease.adopt })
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
      const due = [...own, ...run.calls.allowed.filter(caller.takes)];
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
