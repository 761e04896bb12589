/** When a run that has nothing to do goes on. Times are in milliseconds since 1970. */
import type { CommandEffect, CommandResult, Effect, Poll } from "./effects.ts";

/** A pending effect that is waiting for its time. */
export interface Sleep {
  ticket: string;
  address: string;
  cause: "wait" | "delay" | "until" | "outage";
  wakeAt: number;
  /** For `until`, when it gives up. Otherwise the same as `wakeAt`. */
  deadline: number;
  /** For an outage: what the host said. */
  reason?: string;
}

export type PollEffect = CommandEffect & { poll: Poll };

/** The poll at the deadline still needs time to run. */
const LAST_POLL_MS = 60_000;
/** Clocks are corrected by less than this all the time. */
export const CLOCK_TOLERANCE_MS = 10_000;

export function isPoll(effect: Effect): effect is PollEffect {
  return effect.kind === "command" && effect.poll !== undefined;
}

/** How long one run of a polled command may take. */
export function pollTimeout({ timeoutMs, poll }: PollEffect, leftMs: number): number {
  return Math.min(timeoutMs, Math.max(leftMs, Math.min(poll.forMs, LAST_POLL_MS)));
}

/** A command that cannot be started would not start on a later try either. */
export function endsPolling({ code }: CommandResult): boolean {
  return code === 0 || code === 126 || code === 127;
}

/** What the journal has of an effect's sleep, and when it was last polled: NaN if that is not known. */
interface Slept {
  until: number;
  reason?: string;
  polledAt: number;
}

export function sleepOf(effect: Effect, { until, reason, polledAt }: Slept, now: number): Sleep | undefined {
  const sleep = { ticket: effect.ticket, address: effect.address, deadline: until, wakeAt: until };
  if (effect.kind === "sleep") return { ...sleep, cause: effect.inPlace ? "delay" : "wait" };
  if (!isPoll(effect)) return until > now ? { ...sleep, cause: "outage", reason } : undefined;
  // Without a sound record of the last poll, the next one is due.
  const next = polledAt <= now ? polledAt + effect.poll.everyMs : now;
  return { ...sleep, cause: "until", wakeAt: Math.min(next, until) };
}

/** Whether a process stays through sleeps, and the tickets that it has polled. */
interface Visitor {
  stays: boolean;
  polled: ReadonlySet<string>;
}

/**
 * Leaves out the effects that sleep on. A process polls each command once, and again only if it is there anyway.
 * `stayMs` is the time to the next wake, if the process is to stay for it. `sleeps` has the earliest first.
 */
export function whatIsAwake<E extends Effect>(
  effects: readonly E[],
  sleeps: readonly Sleep[],
  visitor: Visitor,
  now: number,
): { awake: E[]; stayMs?: number } {
  const wakes = new Map(sleeps.map(({ ticket, wakeAt }) => [ticket, wakeAt]));
  const stays = visitor.stays || sleeps.some(({ cause }) => cause === "delay");
  const pollsAgain = stays || effects.some((effect) => !isPoll(effect) && !wakes.has(effect.ticket));
  const awake = effects.filter((effect) => {
    const isDue = (wakes.get(effect.ticket) ?? 0) <= now;
    return isPoll(effect) ? !visitor.polled.has(effect.ticket) || (isDue && pollsAgain) : isDue;
  });
  const next = sleeps.find(({ wakeAt }) => wakeAt > now);
  return { awake, stayMs: stays && next ? next.wakeAt - now : undefined };
}
