/** What a run is sleeping for. Deadlines are in the journal. When a command was last polled is only a hint beside it. */
import { join } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import { type Sleep, sleepOf } from "#protocol/sleep.ts";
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
  const sleeps = run.pending.flatMap((effect) => {
    const deadline = run.progress.deadlines.get(effect.ticket);
    if (!deadline) return [];
    const polledAt = Number(readTextIfPresent(pollFile(run, effect.ticket)));
    return sleepOf(effect, { ...deadline, polledAt }, Date.now()) ?? [];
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
