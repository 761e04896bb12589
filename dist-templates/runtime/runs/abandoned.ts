import { isAlive } from "#system/processes.ts";
import { isIdle, type RunSummary } from "./summary.ts";

/** Nobody is at work on the run: it is idle, or the process that called its agents is known to be gone. A sleeping run needs none. */
export function isAbandoned(summary: RunSummary): boolean {
  const { process, wakeAt } = summary;
  return isIdle(summary) || (!wakeAt && process !== undefined && isAlive(process) === false);
}
