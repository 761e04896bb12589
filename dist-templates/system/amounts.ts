/** Numbers, added up and put in words. */

import type { CallBounds } from "#protocol/manifest.ts";

/** "1 step", "2 steps". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function sum(amounts: (number | undefined)[]): number {
  return amounts.reduce<number>((total, amount) => total + (amount ?? 0), 0);
}

/** `toLocaleString` would load the locale data, which takes longer than the rest of `opc status`. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  const seconds = Math.round(ms / 1000);
  const parts = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .flatMap(([unit, amount]) => (amount > 0 ? [`${amount}${unit}`] : []))
    .join(" ");
}

/** Whole seconds at most, so that a running clock keeps its width. */
export function roughly(ms: number): string {
  return ms < 1000 ? "<1s" : duration(ms).split(" ").slice(0, 2).join(" ");
}

/** "2 to 30 agent calls". */
export function describeCalls({ fewest, most }: CallBounds): string {
  return fewest === most ? count(most, "agent call") : `${withCommas(fewest)} to ${withCommas(most)} agent calls`;
}
