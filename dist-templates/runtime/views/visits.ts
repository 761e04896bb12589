/** Questions that views and drawings ask of a run's visits. */
import type { Visit } from "../../protocol/trace.ts";

/** Each step's last visit, where the step first appeared. */
export function lastOf(visits: readonly Visit[]): Visit[] {
  return [...new Map(visits.map((visit) => [visit.address, visit])).values()];
}

/** A person let the run go on without it, or without a step inside it. Such a step never shows as a plain pass. */
export function holdsSkip({ skipped, branches }: Visit): boolean {
  return skipped ?? branches.some((visits) => lastOf(visits).some(holdsSkip));
}

/** The address of the innermost step of those that ended a list as failed. */
export function placeOfFailure(visits: readonly Visit[]): string | undefined {
  const last = visits.at(-1);
  if (!last?.verdict || last.skipped) return undefined;
  if (last.verdict === "pass") return last.route && last.address;
  const failed = last.branches.find((inner) => (inner.at(-1)?.verdict ?? "pass") !== "pass" && !inner.at(-1)?.skipped);
  return (failed && placeOfFailure(failed)) ?? last.address;
}
