/** The time of day, which can be set, and which goes on while the machine is suspended. */
import { duration } from "./amounts.ts";

/** Gives a function that says how far the clock has jumped since its last call: forward, or back if negative. */
export function watchClock(): () => number {
  const offset = (): number => Date.now() - performance.now();
  let last = offset();
  return () => {
    const before = last;
    last = offset();
    return Math.round(last - before);
  };
}

export function clockNotice(byMs: number): string {
  return byMs < 0
    ? `The clock was set back by ${duration(-byMs)}. Each sleep was moved with it, and keeps its length.`
    : `The clock jumped forward by ${duration(byMs)}, or the machine was suspended. That counts as time slept.`;
}

/** "14:05:09" today and "2026-01-31 14:05:09" on another day, in the local time zone. */
export function localTime(time: number, now = Date.now()): string {
  const local = (ms: number): string => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString();
  const day = local(time).slice(0, 10);
  return `${day === local(now).slice(0, 10) ? "" : `${day} `}${local(time).slice(11, 19)}`;
}
