/** How long an agent call sleeps while its host cannot serve. Times are in milliseconds since 1970. */

export const DEFAULT_OUTAGE_MS = 6 * 3_600_000;
const OUTAGE_BACKOFF_MINUTES = [1, 2, 5, 10, 15];
/** A host's clock may be a little behind ours. */
const AFTER_RESET_MS = 5000;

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
