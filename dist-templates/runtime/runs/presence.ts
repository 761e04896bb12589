import type { Lease } from "#system/locks.ts";
import type { Run } from "./run.ts";

const CALLING_AGENTS = "calling agents";

/** Shows other processes, until it is released, that this one is calling the run's agents itself. */
export function showPresence(run: Run): Lease {
  return run.locks.share(CALLING_AGENTS);
}

/** Whether some live process is calling this run's agents itself. */
export function isDrivenHeadless(run: Pick<Run, "locks">): boolean {
  return run.locks.isHeld(CALLING_AGENTS);
}
