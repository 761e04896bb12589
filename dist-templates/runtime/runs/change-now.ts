import { existsSync } from "node:fs";
import { keepRunDiff, type Snapshots } from "#workspace/change/run-diff.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { Bases } from "../effects/since.ts";
import type { Run } from "./run.ts";

/** From the run's base to the files as they are, unless its worktree is gone. With `keep`, the diff is written too. */
export async function changeNow(run: Run, { keep = false } = {}): Promise<Snapshots | undefined> {
  if (!existsSync(run.tree)) return undefined;
  const workspace = await openWorkspace(run.tree);
  const bases = new Bases(workspace, { ...run.opened, root: run.tree, trunk: run.workflow.trunk }, false);
  const [from, to] = await Promise.all([bases.ofOwnWork("run"), snapshotOf(workspace)]);
  if (keep) await keepRunDiff(run, { from, to });
  return { from, to };
}
