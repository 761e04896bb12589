/** opc makes two kinds of tree in one folder: a run's own worktree, named by its id, and a step's, with a longer name. */

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "#system/files.ts";
import { RUN_ID_PATTERN } from "#system/project.ts";
import { rootsBeside } from "./git/git-folder.ts";
import { TREES_FOLDER } from "./git/own-files.ts";

const TREES = `/${TREES_FOLDER}/`.replaceAll(".", "\\.");
const STEP_TREE = new RegExp(`${TREES}${RUN_ID_PATTERN}-`);
const OWN_WORKTREE = new RegExp(`^(.*)${TREES}(${RUN_ID_PATTERN})(?:/|$)`);

/** The tree that a run works in. A step's tree stands for the one that it was made in. */
export function runTreeOf(tree: string): string {
  return tree.split(STEP_TREE, 1)[0] ?? tree;
}

/** The whole worktrees that a run's steps have in the tree where it works. */
export function stepTreesOf(tree: string, run: string): string[] {
  const folder = join(tree, TREES_FOLDER);
  return namesIn(folder).flatMap((name) =>
    name.startsWith(`${run}-`) && !name.includes(".") ? join(folder, name) : [],
  );
}

/** The own worktrees of a project's runs, as the folders that stand for its root. */
export function ownWorktreesOf(root: string): string[] {
  const own = realpathSync(root);
  return rootsBeside(own).filter((tree) => runOfWorktree(tree)?.root === own);
}

/** The run whose own worktree this is, and the project root that has that run. */
export function runOfWorktree(tree: string): { root: string; id: string } | undefined {
  const [, root, id] = OWN_WORKTREE.exec(tree) ?? [];
  return root === undefined || id === undefined ? undefined : { root, id };
}
