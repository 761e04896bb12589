import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "#protocol/findings.ts";
import { errnoOf } from "#system/errors.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import type { Run } from "./run.ts";
import { runFolder } from "./store.ts";
import { isIdle, isOver, readSummaries } from "./summary.ts";

/** Hooks ask for a gate before every commit, so its runs are kept only for a while. Evidence is stored apart. */
const KEPT_GATE_RUNS = 20;

/** The verdict of a gate's run. One that did not reach its end is `blocked`. */
export function gateVerdict(run: Run): Verdict {
  const verdict = run.trace.visits.at(-1)?.verdict ?? "blocked";
  return verdict === "pass" && run.status !== "done" ? "blocked" : verdict;
}

export function pruneGateRuns(root: string): void {
  const older = readSummaries(root)
    .filter(({ kind }) => kind === "gate")
    .slice(0, -KEPT_GATE_RUNS);
  for (const { run } of older.filter((summary) => isOver(summary.status) || isIdle(summary))) {
    // Moved first, so that nobody meets half a run.
    const removed = join(root, RUNS_FOLDER, `.old-${run}`);
    try {
      renameSync(runFolder(root, run), removed);
    } catch (error) {
      if (errnoOf(error) === "ENOENT") continue;
      throw error;
    }
    rmSync(removed, { recursive: true, force: true });
  }
}
