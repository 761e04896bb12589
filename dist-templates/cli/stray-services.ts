import { join } from "node:path";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import { isIdle, readSummary } from "#runtime/runs/summary.ts";
import { errnoOf, ifPossible } from "#system/errors.ts";
import { Locks } from "#system/locks.ts";
import { findRoot, RUNS_FOLDER } from "#system/project.ts";
import { endServices } from "#system/service-records.ts";

/** Ends the services of runs that nobody is at work on, as after a crash. A run that goes on starts them again. */
export async function endStrayServices(): Promise<void> {
  const root = ifPossible(findRoot);
  if (root === undefined) return;
  // Somebody who may only read the project can still use the command that they asked for.
  await endServices(join(root, RUNS_FOLDER), ({ run }) => !isAttended(root, run)).catch((error) => {
    if (errnoOf(error) === undefined) throw error;
  });
}

function isAttended(root: string, run: string): boolean {
  if (isDrivenHeadless({ locks: new Locks(join(root, RUNS_FOLDER, run, "locks")) })) return true;
  const summary = ifPossible(() => readSummary(root, run));
  if (!summary || isIdle(summary)) return false;
  if (summary.status === "waiting") return summary.waiting.some(({ kind }) => kind === "ask");
  return summary.status === "working" && (summary.way === "chat" || summary.way === "native");
}
