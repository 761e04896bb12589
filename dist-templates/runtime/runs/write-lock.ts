/** One run at a time may write to a work tree. The last run to take it holds it while that run is working. */
import { rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { OpcError } from "#system/errors.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { Locks } from "#system/locks.ts";
import { RUNS_FOLDER, SHARED_LOCKS_FOLDER } from "#system/project.ts";
import { isAbandoned } from "./abandoned.ts";
import { runFolder } from "./store.ts";
import { IDLE_MS, readSummary } from "./summary.ts";

/** A run, and the tree that it works in: its project's root, or its own worktree. */
export interface Occupant {
  root: string;
  tree: string;
  run: string;
  /** How the user starts opc, for messages. */
  program: string;
}

/** The file has the holder's id on one line, and on the next the way to the project root that has that run. */
function withHolder(tree: string, work: (holder: { run: string; root: string }, file: string) => void): void {
  const file = join(tree, RUNS_FOLDER, ".writer");
  new Locks(join(tree, SHARED_LOCKS_FOLDER)).during("work tree", () => {
    const [run = "", way = ""] = (readTextIfPresent(file) ?? "").split("\n");
    work({ run, root: resolve(tree, way) }, file);
  });
}

/** Takes the tree for a run, or refuses. `markActive` must leave a fresh summary, which is what rivals go by. */
export function holdWriteLock({ root, tree, run, program }: Occupant, markActive: () => void): void {
  withHolder(tree, (holder, file) => {
    if (holder.run === run) return markActive();
    const rival = readSummary(holder.root, holder.run);
    if (rival?.status === "working" && !isAbandoned(rival)) {
      const where = holder.root === resolve(root) ? "" : ` in ${holder.root}`;
      const message = [
        `Run ${rival.run} (${rival.name}) is writing to this work tree, and only one run may at a time.`,
        `Let it finish, end it with \`${program} stop --run ${rival.run}\`${where}, or start a run with --worktree to give it a tree of its own.`,
        `${rival.wakeAt ? `It sleeps until ${rival.wakeAt}. ` : ""}The hold lapses after ${IDLE_MS / 60_000} idle minutes.`,
      ];
      throw new OpcError("tree-held", message.join("\n"));
    }
    // The agents of a runtime that was killed may still be writing here.
    if (rival) new Locks(join(runFolder(holder.root, rival.run), "locks")).recover();
    writeWhole(file, `${run}\n${relative(tree, root)}\n`);
    markActive();
  });
}

export function releaseWriteLock(tree: string, run: string): void {
  withHolder(tree, (holder, file) => {
    if (holder.run === run) rmSync(file);
  });
}
