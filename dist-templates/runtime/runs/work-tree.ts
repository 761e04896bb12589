/** One run at a time may write to a work tree. The last run to take it holds it while that run is working. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { OpcError } from "../errors.ts";
import { readTextIfPresent, writeWhole } from "../files.ts";
import { Locks } from "../journal/locks.ts";
import { RUNS_FOLDER } from "../project.ts";
import { IDLE_MS, isIdle, readSummary } from "./summary.ts";

function withHolder(root: string, work: (holder: string | undefined, file: string) => void): void {
  const file = join(root, RUNS_FOLDER, ".writer");
  new Locks(join(root, RUNS_FOLDER, ".locks")).during("work tree", () => work(readTextIfPresent(file)?.trim(), file));
}

/** Takes the tree for `run`, or refuses. `showActive` must leave a fresh summary, which is what rivals go by. */
export function holdWorkTree(root: string, run: string, program: string, showActive: () => void): void {
  withHolder(root, (holder, file) => {
    const rival = holder && holder !== run ? readSummary(root, holder) : undefined;
    if (rival?.status === "working" && !isIdle(rival)) {
      const message = [
        `Run ${rival.run} (${rival.name}) is writing to this work tree, and only one run may at a time.`,
        `Let it finish, end it with \`${program} stop --run ${rival.run}\`, or use another git worktree.`,
        `Its hold lapses after ${IDLE_MS / 60_000} idle minutes.`,
      ];
      throw new OpcError("tree-held", message.join("\n"));
    }
    if (holder !== run) writeWhole(file, `${run}\n`);
    showActive();
  });
}

export function releaseWorkTree(root: string, run: string): void {
  withHolder(root, (holder, file) => {
    if (holder === run) rmSync(file);
  });
}
