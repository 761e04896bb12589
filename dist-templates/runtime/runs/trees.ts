/** opc makes two kinds of tree in one folder: a run's own worktree, named by its id, and a step's, with a longer name. */
import { TREES_FOLDER } from "../git/own-files.ts";

const TREES = `/${TREES_FOLDER}/`.replaceAll(".", "\\.");
const RUN_ID = "\\d{8}-\\d{6}-[0-9a-z]+";
const STEP_TREE = new RegExp(`${TREES}${RUN_ID}-`);
const OWN_WORKTREE = new RegExp(`^(.*)${TREES}(${RUN_ID})(?:/|$)`);

/** The tree that a run works in. A step's tree stands for the one that it was made in. */
export function runTreeOf(tree: string): string {
  return tree.split(STEP_TREE, 1)[0] ?? tree;
}

/** The run whose own worktree this is, and the project root that has that run. */
export function runOfWorktree(tree: string): { root: string; id: string } | undefined {
  const [, root, id] = OWN_WORKTREE.exec(tree) ?? [];
  return root === undefined || id === undefined ? undefined : { root, id };
}
