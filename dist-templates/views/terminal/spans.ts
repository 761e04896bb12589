/** When each effect of a run was in progress. Scripts have no clock, so this comes from the journal alone. */
import type { Answered, Began, Entry } from "#runtime/journal/entries.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import type { Usage } from "#runtime/runs/progress.ts";
import type { Run } from "#runtime/runs/run.ts";
import { wakeAtOf } from "#runtime/runs/sleeps.ts";
import { IDLE_MS } from "#runtime/runs/summary.ts";

/** One try at one effect. With neither `answered` nor `open`, it was cut off. */
export interface TimeSpan {
  began: Began;
  from: number;
  to: number;
  answered?: Answered;
  open: boolean;
}

/** The runs that another machine is working on, so that no lock here shows it. */
export const RUN_ELSEWHERE = new WeakSet<Run>();

/** The run has work to do, and no process is doing it. Nothing tells whether a chat is still there. */
export function isUnattended(run: Run): boolean {
  const { way } = run.progress.mode;
  if (RUN_ELSEWHERE.has(run)) return false;
  return (
    run.status === "working" && (way === "headless" || way === "scripted") && !isDrivenHeadless(run) && !wakeAtOf(run)
  );
}

/** In the order that they began. Those without an answer are open until `now`; without `now` they were cut off. */
export function spansOf(entries: readonly Entry[], now?: number): TimeSpan[] {
  const spans: TimeSpan[] = [];
  const open = new Map<string, TimeSpan>();
  let latest = 0;
  const close = (ticket: string, to: number, answered?: Answered): void => {
    const span = open.get(ticket);
    if (span) Object.assign(span, { to: Math.max(span.from, to), answered, open: false });
    open.delete(ticket);
  };
  for (const entry of entries) {
    const time = Date.parse(entry.at);
    if (entry.type === "answered") close(entry.ticket, time, entry);
    if (entry.type === "put-off") close(entry.ticket, time);
    if (entry.type === "driven" || entry.type === "ended") {
      // A sleep needs no process, so it goes on past a change of driver.
      for (const [ticket, { began }] of open) {
        if (!began.until) close(ticket, latest);
        else if (entry.type === "ended") close(ticket, time);
      }
    }
    if (entry.type === "began") {
      close(entry.ticket, latest);
      const span = { began: entry, from: time, to: Math.max(time, now ?? time), open: true };
      open.set(entry.ticket, span);
      spans.push(span);
    }
    latest = time;
  }
  if (now === undefined) for (const ticket of open.keys()) close(ticket, latest);
  return spans;
}

export function spansSoFar(run: Run): TimeSpan[] {
  return spansOf(run.history, isUnattended(run) ? undefined : Date.now());
}

/** `a[1]/b` and what encloses it: `a`, `a[1]`, `a[1]/b`. */
export function enclosing(address: string): string[] {
  return [...Array.from(address.matchAll(/[/[]/g), ({ index }) => address.slice(0, index)), address];
}

/** For each address, how long something was in progress at it or inside it. What overlaps counts once. */
export function busyTimes(spans: readonly TimeSpan[]): Map<string, number> {
  const times = new Map<string, number>();
  const ends = new Map<string, number>();
  for (const { began, from, to } of spans) {
    for (const address of enclosing(began.address)) {
      const start = Math.max(from, ends.get(address) ?? 0);
      times.set(address, (times.get(address) ?? 0) + Math.max(0, to - start));
      ends.set(address, Math.max(start, to));
    }
  }
  return times;
}

/** The progress counts time up to the last entry. What is in progress has gone on since. */
export function usedSoFar({ progress, history }: Run, spans: readonly TimeSpan[]): Usage {
  const last = Date.parse(history.at(-1)?.at ?? "");
  const since = Math.max(0, (spans.findLast(({ open, began }) => open && !began.until)?.to ?? last) - last);
  const counted = progress.mode.way === "chat" ? Math.min(since, IDLE_MS) : since;
  return { ...progress.used, timeMs: progress.used.timeMs + counted };
}
