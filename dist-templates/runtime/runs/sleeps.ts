/** What a run is sleeping for. Deadlines are in the journal. When a command was last polled is only a hint beside it. */
import { join } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import { isPoll, type Sleep } from "#protocol/sleep.ts";
import { readTextIfPresent } from "#system/files.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import type { Progress } from "./progress.ts";
import type { Run } from "./run.ts";

export const pollFile = (run: Run, ticket: string): string => join(run.folder, "polls", ticketFileName(ticket));

/** An agent call that waits for its host to come back. */
export function isPutOff({ kind, ticket }: Effect, { deadlines }: Progress): boolean {
  return kind === "agent" && (deadlines.get(ticket)?.until ?? 0) > Date.now();
}

/** The earliest first. */
export function sleepsOf(run: Run): Sleep[] {
  const sleeps = run.pending.flatMap((effect): Sleep[] => {
    const { ticket, address } = effect;
    const { until: deadline, reason } = run.progress.deadlines.get(ticket) ?? {};
    if (deadline === undefined) return [];
    const sleep = { ticket, address, deadline, wakeAt: deadline };
    if (effect.kind === "sleep") return [{ ...sleep, cause: effect.inPlace ? "delay" : "wait" }];
    if (!isPoll(effect)) return isPutOff(effect, run.progress) ? [{ ...sleep, cause: "outage", reason }] : [];
    const polled = Number(readTextIfPresent(pollFile(run, ticket)));
    // Without a sound record of the last poll, the next one is due.
    const next = polled <= Date.now() ? polled + effect.poll.everyMs : Date.now();
    return [{ ...sleep, cause: "until", wakeAt: Math.min(next, deadline) }];
  });
  return sleeps.sort((one, other) => one.wakeAt - other.wakeAt);
}

/** An ISO time, if the run has nothing to do but sleep. */
export function wakeAtOf(run: Run): string | undefined {
  const sleeps = sleepsOf(run);
  if (!sleeps[0] || run.progress.paused || run.calls.allowed.length > 0) return undefined;
  const asleep = new Set(sleeps.map(({ ticket }) => ticket));
  const isBusy = run.pending.some(({ kind, ticket }) => kind !== "person" && kind !== "agent" && !asleep.has(ticket));
  return isBusy ? undefined : new Date(sleeps[0].wakeAt).toISOString();
}
