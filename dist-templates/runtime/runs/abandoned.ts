import { isAlive } from "#system/processes.ts";
import { isIdle, type RunSummary } from "./summary.ts";

/** Nobody is at work on the run: it is idle, or the process that called its agents is known to be gone. */
export function isAbandoned(summary: RunSummary): boolean {
  return isIdle(summary) || (summary.process !== undefined && isAlive(summary.process) === false);
}
