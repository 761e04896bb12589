import { MAX_COMPUTE_MS } from "#protocol/limits.ts";
import type { Limits } from "#protocol/manifest.ts";
import type { Entry } from "../journal/entries.ts";

/** Under a shorter `limits.time`, a sound script could be cut off. */
const MIN_COMPUTE_MS = 1000;

/**
 * How long a script may compute from the entry at `index`, which makes `answers` answers in all. What the journal shows
 * to have happened is not timed again, so every process replays the same run, and none waits twice for a runaway.
 */
export function computeLimit(
  entries: readonly Entry[],
  { index, answers, isAsked }: { index: number; answers: number; isAsked: (ticket: string) => boolean },
  limits: Limits,
): number {
  const last = entries.at(-1);
  if (last?.type === "ended" && last.overranAfter === answers) return 0;
  if (last?.type === "ended" && last.status === "done") return Infinity;
  // Only a script that got past this answer can have asked for something that is not asked yet.
  const latest = entries.findLastIndex(({ type }) => type === "began");
  const began = entries[latest];
  if (latest > index && began?.type === "began" && !isAsked(began.ticket)) return Infinity;
  return Math.min(MAX_COMPUTE_MS, Math.max(MIN_COMPUTE_MS, limits.timeMs ?? Infinity));
}
