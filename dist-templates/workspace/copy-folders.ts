/**
 * Tells from a path whether it lies in a folder that opc made: a run's worktree, named by the run's id, or a step's
 * copy, with a longer name. The hooks bundle this.
 */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { digest } from "#system/digest.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn, readText, writeWhole } from "#system/files.ts";
import { RUN_ID_PATTERN, RUNS_FOLDER } from "#system/project.ts";
import { rootsBeside } from "./git/git-folder.ts";

/** A file for each copy and worktree that was made from this tree. It has that folder's name, and holds its path. */
export const COPY_LINKS_FOLDER = `${RUNS_FOLDER}/.copies`;
/** Beside each copy and worktree lies a file with this ending, which holds the path of the tree that it was made from. */
export const OWNER_SUFFIX = ".owner";
/** Where they go when nothing outside the project can be written, and where opc 0.1 made them all. */
export const FOLDER_IN_PROJECT = `${RUNS_FOLDER}/.trees`;

const RUN_ID = new RegExp(`^${RUN_ID_PATTERN}$`);
const OWNER_FOLDER = /-[0-9a-f]{10}$/;

interface CopyFolder {
  /** The top of its repository. */
  top: string;
  /** The project root, or the worktree, that it was made from. */
  owner: string;
}

/** The name of the folder that holds an owner's copies. With its hash, no owner file can name another project. */
export function folderNameFor(owner: string): string {
  const readable = basename(owner).replace(/[^A-Za-z0-9]+/g, "-");
  return `${readable.replace(/^-|-$/g, "").slice(0, 30) || "project"}-${digest(owner).slice(0, 10)}`;
}

/** The tree that `folder` was made from, if it is the top of a copy or a worktree. */
export function ownerOfCopy(folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent.replaceAll("\\", "/").endsWith(`/${FOLDER_IN_PROJECT}`)) return dirname(dirname(dirname(parent)));
  if (!OWNER_FOLDER.test(parent)) return undefined;
  const owner = ifPossible(() => readText(folder + OWNER_SUFFIX));
  return owner !== undefined && folderNameFor(owner) === basename(parent) ? owner : undefined;
}

/** The innermost copy or worktree that holds a path. */
export function findCopy(path: string): CopyFolder | undefined {
  for (let top = path; dirname(top) !== top; top = dirname(top)) {
    const owner = ownerOfCopy(top);
    if (owner !== undefined) return { top, owner };
  }
  return undefined;
}

/** The project root that keeps the runs of a tree. */
export function projectOf(tree: string): string {
  const copy = findCopy(tree);
  return copy ? projectOf(copy.owner) : tree;
}

/** The tree that a run works in. A step's copy stands for the one that it was made from. */
export function runTreeOf(tree: string): string {
  const copy = findCopy(tree);
  return copy && !isWorktree(copy.top) ? runTreeOf(copy.owner) : tree;
}

/** The run whose worktree this is, or is a copy of, and the project root that has that run. */
export function runOfWorktree(tree: string): { root: string; id: string } | undefined {
  const worktree = findCopy(runTreeOf(tree));
  if (!worktree) return undefined;
  return { root: worktree.owner, id: ifPossible(() => readText(laterRunFile(worktree))) ?? basename(worktree.top) };
}

/** A redo goes on in the worktree of the run that it redoes, which keeps its name. */
export function handWorktreeTo(tree: string, run: string): void {
  const worktree = findCopy(tree);
  if (worktree) writeWhole(laterRunFile(worktree), run);
}

const laterRunFile = ({ top, owner }: CopyFolder): string => join(owner, COPY_LINKS_FOLDER, `${basename(top)}.run`);

/** The tops of the copies and worktrees that were made from a tree, and are still there. */
export function copiesOf(tree: string): string[] {
  const wholeIn = (folder: string): string[] =>
    namesIn(join(tree, folder)).flatMap((name) => (name.includes(".") ? [] : join(tree, folder, name)));
  const linked = wholeIn(COPY_LINKS_FOLDER).flatMap((link) => ifPossible(() => readText(link)) ?? []);
  return [...new Set([...wholeIn(FOLDER_IN_PROJECT), ...linked])].filter((top) => existsSync(top));
}

/** The copies that a run's steps have made from the tree where it works. */
export function stepCopiesOf(tree: string, run: string): string[] {
  return copiesOf(tree).filter((top) => basename(top).startsWith(`${run}-`));
}

/** The worktrees of a project's runs, as the folders that stand for its root. */
export function ownWorktreesOf(root: string): string[] {
  const own = realpathSync(root);
  return rootsBeside(own).filter((tree) => runOfWorktree(tree)?.root === own);
}

export function isWorktree(top: string): boolean {
  return RUN_ID.test(basename(top));
}
