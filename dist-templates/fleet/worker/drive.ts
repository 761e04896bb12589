/** Advances a run on a worker, with a checkpoint before and after everything that costs or deploys. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Effect } from "#protocol/effects.ts";
import type { Entry } from "#runtime/journal/entries.ts";
import { advance } from "#runtime/runs/advance.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import type { Admission } from "#runtime/runs/perform-once.ts";
import type { Run } from "#runtime/runs/run.ts";
import { wakeAtOf } from "#runtime/runs/sleeps.ts";
import type { Want } from "../queue.ts";
import type { Holder } from "./holder.ts";
import { type Permit, type Permits, STAY_MS } from "./permits.ts";

const LOOKS_PER_HEARTBEAT = 8;
const BREATH_MS = 50;

interface DriveOptions {
  holder: Holder;
  permits: Permits;
  agents: () => Promise<Agents>;
  heartbeatMs: number;
  /** Once aborted, nothing new starts, and what is running may finish. */
  draining: AbortSignal;
  /** Once aborted, what is running is ended. */
  givingUp: AbortSignal;
}

function wantOf(effect: Effect): Want | undefined {
  if (effect.kind === "agent") return "call";
  return effect.kind === "command" && !effect.repeatable ? "step" : undefined;
}

export function hasWork(run: Run): boolean {
  return run.status === "working" && !run.progress.paused;
}

/** Returns when the run is over, sleeps, waits for a person or is at a cap, or when the leg is draining. */
export async function drive(run: Run, options: DriveOptions): Promise<void> {
  const { holder, permits, heartbeatMs, draining, givingUp } = options;
  const taken = new Map<string, Permit>();
  const admission = admissionOf(run, options, taken);
  const agents = async (): Promise<Agents> => {
    const call = await options.agents();
    return async (effect, context) => {
      let cost: number | undefined;
      try {
        // Another attempt is paying for the same answer. A `run` step, which may be deploying, is left to finish.
        const outcome = await call(effect, { ...context, signal: AbortSignal.any([context.signal, holder.lost]) });
        cost = run.progress.mode.way === "scripted" ? 0 : outcome.call?.cost;
        return outcome;
      } finally {
        taken.get(effect.ticket)?.settle(cost);
        taken.delete(effect.ticket);
      }
    };
  };
  const isCostlyAnswer = (entry: Entry): boolean => {
    const began = entry.type === "answered" ? run.progress.begun.get(entry.ticket) : undefined;
    return entry.type === "answered" && (!began || began.kind === "agent" || !!began.isStep);
  };
  // What fails here fails again, and is reported, at the next checkpoint that is waited for.
  const onChange = (): void => void (holder.isBehind(isCostlyAnswer) && holder.save().catch(() => {}));
  const stopLooking = lookForNews(holder, heartbeatMs / LOOKS_PER_HEARTBEAT);
  try {
    while (hasWork(run) && !draining.aborted && !permits.held) {
      await advance(run, { agents, admission, onChange, sleep: false, signal: givingUp });
      const sleepMs = Date.parse(wakeAtOf(run) ?? "") - Date.now();
      if (sleepMs > STAY_MS) return;
      if (hasWork(run)) await sleep(Math.max(sleepMs || 0, BREATH_MS));
    }
  } finally {
    stopLooking();
    for (const unused of taken.values()) unused.settle(0);
  }
}

/** The permits of the calls that it lets start are put in `taken`, by ticket. */
export function admissionOf(run: Run, options: DriveOptions, taken: Map<string, Permit>): Admission {
  const { holder, permits, draining } = options;
  return {
    async mayBegin(effect) {
      const want = wantOf(effect);
      if (want === undefined) return !draining.aborted;
      // First, as an answer from before an outage of the remote would be stale after it.
      await holder.reach();
      return (await permits.hasRoom(want)) && !draining.aborted;
    },
    async mayStart(effect) {
      if (wantOf(effect) === undefined) return true;
      await holder.save();
      if (effect.kind !== "agent") return outlastPause(run, effect, options);
      const permit = await permits.take("call", effect.timeoutMs);
      if (permit) taken.set(effect.ticket, permit);
      return permit !== undefined;
    },
  };
}

/** A step whose beginning is stored halts its run unless it starts, so it waits for as long as the leg can. */
async function outlastPause(run: Run, { ticket }: Effect, options: DriveOptions): Promise<boolean> {
  const { holder, permits, draining } = options;
  const { stopping } = run.progress;
  while (await permits.isPaused()) {
    if (draining.aborted) return false;
    await sleep(STAY_MS);
    await holder.reach();
    if (!run.isPending(ticket) || run.progress.stopping !== stopping) return false;
  }
  return true;
}

function lookForNews(holder: Holder, everyMs: number): () => void {
  const done = new AbortController();
  void (async () => {
    while (await sleep(everyMs, true, { signal: done.signal }).catch(() => false))
      await holder.lookForNews().catch(() => {});
  })();
  return () => done.abort();
}
