/** What is said of a run that sleeps. */
import { isPoll, type Sleep } from "#protocol/sleep.ts";
import type { Run } from "#runtime/runs/run.ts";
import { sleepsOf } from "#runtime/runs/sleeps.ts";
import { duration, roughly } from "#system/amounts.ts";
import { localTime } from "#system/clock.ts";

/** The rest of a sentence about the run. */
export function sleepStatus(wakeAt: string): string {
  const time = Date.parse(wakeAt);
  const left = time - Date.now();
  return left > 0
    ? `is sleeping until ${localTime(time)} (${roughly(left)} from now)`
    : "has slept, and is due to go on";
}

/** "ci: tries every 1m, until 14:05:09". It stays the same from one poll to the next. */
export function sleepLines(run: Run): string[] {
  return sleepsOf(run).map((sleep) => `${sleep.address}: ${sleepWords(run, sleep)}`);
}

export function sleepWords(run: Run, { ticket, cause, deadline }: Sleep): string {
  const effect = run.pending.find((pending) => pending.ticket === ticket);
  const time = localTime(deadline);
  if (effect && isPoll(effect)) return `tries every ${duration(effect.poll.everyMs)}, until ${time}`;
  return cause === "outage" ? `calls its host again at ${time}` : `sleeps until ${time}`;
}
