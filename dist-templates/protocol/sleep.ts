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

export const DEFAULT_OUTAGE_MS = 6 * 3_600_000;
const OUTAGE_BACKOFF_MINUTES = [1, 2, 5, 10, 15];
/** A host's clock may be a little behind ours. */
const AFTER_RESET_MS = 5000;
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

interface Outage {
  /** When the call first failed, and how often it has slept since. */
  since: number;
  sleeps: number;
  resetAt?: number;
}

/** When to call a host again, or nothing if that would be past the limit. */
export function afterOutage({ since, sleeps, resetAt }: Outage, limitMs: number, now: number): number | undefined {
  const end = since + limitMs;
  if (now >= end) return undefined;
  if (resetAt !== undefined && resetAt > now) return resetAt <= end ? resetAt + AFTER_RESET_MS : undefined;
  const minutes = OUTAGE_BACKOFF_MINUTES[Math.min(sleeps, OUTAGE_BACKOFF_MINUTES.length - 1)] ?? 1;
  return Math.min(now + minutes * 60_000, end);
}
