/** Performs a run's pending effects until only people, or agents that somebody else calls, are left. */

import type { Effect, RuntimeEffect } from "#protocol/effects.ts";
import { goesOnInPause } from "#protocol/steering.ts";
import { type AgentCaller, type Agents, callerOn } from "./agents.ts";
import { answerGiven } from "./given.ts";
import { type Admission, type Performable, performOnce } from "./perform-once.ts";
import { isDrivenHeadless, showPresence } from "./presence.ts";
import type { Run } from "./run.ts";
import { endUnneededServices, serveHandouts, whileServing } from "./services.ts";
import { Sleeper } from "./sleeping.ts";

/** How soon what another process recorded is noticed. */
const POLL_MS = 150;
const RENEW_MS = 30_000;
/** These move files or git's own records about, so they share one lease and take turns. */
const ONE_AT_A_TIME: readonly Effect["kind"][] = ["worktree", "merge", "discard", "restore"];

interface AdvanceOptions {
  /** Answers agent tickets. It is asked for only once one is due. Without it, they are left pending. */
  agents?: () => Promise<Agents>;
  /** Without `agents`: makes the calls whose `via` names another host than the one whose subagents answer. */
  via?: AgentCaller;
  /** Whether to stay through sleeps. If not, each `until` is polled once. By default, a process with `agents` stays. */
  sleep?: boolean;
  /** On abort, effects in progress are ended and left unanswered, and `advance` rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called at first, and whenever the journal has grown and the script has caught up. */
  onChange?: (run: Run) => void;
  admission?: Admission;
}

export async function advance(run: Run, options: AdvanceOptions = {}): Promise<void> {
  const { agents, via, signal, onChange, sleep = agents !== undefined } = options;
  await run.refresh();
  if (run.progress.ended) return;
  run.locks.recover();
  const caller = agents ? callerOn(agents) : via;
  const tasks = new Tasks(run, caller, options.admission);
  const abort = (): void => tasks.abort(() => true);
  // Work for somebody else's agents is not kept waiting.
  const sleeper = new Sleeper(run, () => sleep && run.calls.allowed.every((call) => caller?.takes(call)));
  const presence = agents || sleep ? showPresence(run) : undefined;
  signal?.addEventListener("abort", abort);
  try {
    for (let shown = 0, renewed = 0; ; ) {
      const news = tasks.nextEnd();
      if (Date.now() - renewed > RENEW_MS) {
        renewed = Date.now();
        run.reserve();
        await run.save();
      }
      await run.refresh();
      await sleeper.checkClock();
      if (shown < run.history.length) onChange?.(run);
      shown = run.history.length;
      signal?.throwIfAborted();

      tasks.abort((ticket) => !run.isPending(ticket));
      if (!run.progress.paused && (await answerGiven(run))) continue;
      // After a failure nothing new begins, but what is in progress may finish: it could be a deploy.
      const { awake: due, stayMs } =
        tasks.failures.length > 0 || run.progress.paused
          ? { awake: tasks.failures.length > 0 ? [] : run.pending.filter(isRuntimeEffect).filter(goesOnInPause) }
          : sleeper.sort([
              ...run.pending.filter(isRuntimeEffect),
              ...run.calls.allowed.filter((call) => caller?.takes(call)),
            ]);
      if (due.every(({ ticket }) => tasks.refused.has(ticket)) && tasks.isEmpty && stayMs === undefined) {
        if (tasks.failures.length === 0 && (await serveHandouts(run, signal))) continue;
        break;
      }
      for (const effect of due) tasks.tryToStart(effect);

      // Uneven, so that two processes which both stepped back from a lease do not meet again.
      const timer = setTimeout(tasks.wake, Math.min(stayMs ?? Infinity, POLL_MS * (0.5 + Math.random())));
      await news;
      clearTimeout(timer);
    }
    if (tasks.failures.length > 0) throw tasks.failures[0];
    await run.save();
  } finally {
    signal?.removeEventListener("abort", abort);
    abort();
    await tasks.allEnded();
    presence?.release();
    // Ctrl-C and errors leave no server behind. One is started again when the run goes on.
    if (presence) await endUnneededServices(run, !isDrivenHeadless(run));
  }
}

/** After a stop, `finally` begins only once what was in progress has ended. */
function isWindingDown(run: Run): boolean {
  const { stopping, inFlight } = run.progress;
  return !!stopping && [...inFlight].some((ticket) => !run.isPending(ticket) && run.locks.isHeld(`ticket ${ticket}`));
}

function isRuntimeEffect(effect: Effect): effect is RuntimeEffect {
  return effect.kind !== "agent" && effect.kind !== "person";
}

/** The effects that this process is performing. */
class Tasks {
  readonly failures: unknown[] = [];
  readonly refused = new Set<string>();
  /** Settles the last promise of `nextEnd`. */
  wake = (): void => {};
  readonly #running = new Map<string, { controller: AbortController; ended: Promise<void> }>();
  readonly #run: Run;
  readonly #caller: AgentCaller | undefined;
  readonly #admission: Admission | undefined;

  constructor(run: Run, caller: AgentCaller | undefined, admission: Admission | undefined) {
    this.#run = run;
    this.#caller = caller;
    this.#admission = admission;
  }

  get isEmpty(): boolean {
    return this.#running.size === 0;
  }

  /** Does nothing while another process has the effect's lease. Its answer then arrives through the journal. */
  tryToStart(effect: Performable): void {
    const { ticket, kind } = effect;
    if (this.#running.has(ticket) || this.refused.has(ticket) || isWindingDown(this.#run)) return;
    const lease = this.#run.locks.lease(ONE_AT_A_TIME.includes(kind) ? "files" : `ticket ${ticket}`);
    if (!lease) return;
    const controller = new AbortController();
    const control = { signal: controller.signal, onSpawn: lease.adopt };
    const admits = async (stage: keyof Admission): Promise<boolean> => {
      if ((await this.#admission?.[stage](effect)) === false) this.refused.add(ticket);
      return !this.refused.has(ticket) && this.#run.isPending(ticket);
    };
    const perform = (): Promise<void> => performOnce(this.#run, effect, this.#caller, control, admits);
    const ended = whileServing(this.#run, effect, control, perform)
      .catch((error: unknown) => {
        if (!controller.signal.aborted) this.failures.push(error);
      })
      .finally(() => {
        lease.release();
        this.#running.delete(ticket);
        this.wake();
      });
    this.#running.set(ticket, { controller, ended });
  }

  abort(chosen: (ticket: string) => boolean): void {
    for (const [ticket, { controller }] of this.#running) if (chosen(ticket)) controller.abort();
  }

  nextEnd(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  async allEnded(): Promise<void> {
    await Promise.all(Array.from(this.#running.values(), ({ ended }) => ended));
  }
}
