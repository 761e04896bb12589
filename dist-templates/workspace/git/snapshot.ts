/**
 * A snapshot is the id of a git tree that holds the project's files as git would commit them. Submodules and nested
 * repositories are laid in as plain folders, and opc's own files are left out. The id depends on nothing else, so an
 * edit changes it and a commit does not.
 */
import { copyFileSync, existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { ownFileTest } from "./own-files.ts";
import { findRepository, type Repository } from "./repository.ts";
import {
  type Bytes,
  fromBytes,
  type GitOptions,
  git,
  gitFailure,
  records,
  terminated,
  toBytes,
  tryGit,
} from "./run.ts";
import { borrow, openWorkspace, standIn, type Workspace, withScratch, writing } from "./store.ts";
import { survey } from "./survey.ts";

/** The current files of the project at `root`, or of one of its worktrees. */
export async function takeSnapshot(root: string, tree?: string): Promise<string> {
  return snapshotOf(await openWorkspace(root, tree));
}

export function snapshotOf(workspace: Workspace): Promise<string> {
  return withScratch(workspace, async (scratch) => {
    const options = await indexFiles(workspace, join(scratch, "index"), ownFileTest(workspace.folder));
    return writeTree(options, workspace.repository.prefix);
  });
}

export async function writeTree(options: GitOptions, prefix = ""): Promise<string> {
  const args = ["write-tree", "--missing-ok", ...(prefix ? [`--prefix=${prefix}`] : [])];
  const result = await tryGit(options, args);
  if (result.code === 0) return result.stdout.toString().trim();
  if (/prefix .* not found/.test(result.stderr)) return (await git(options, ["mktree"])).trim();
  throw gitFailure(args, result);
}

/** Sets entries, written `MODE ID\tPATH`, in an index. The paths start at the top of the repository. */
export async function setEntries(options: GitOptions, entries: Bytes[]): Promise<void> {
  if (entries.length > 0) await git(options, ["update-index", "-z", "--index-info"], terminated(entries));
}

export function noEntry({ format }: Repository, path: Bytes): Bytes {
  return `0 ${"0".repeat(format === "sha256" ? 64 : 40)}\t${path}`;
}

/** Brings a copy of the user's index, whose timestamps spare us reading every file, up to date with the disk. */
async function indexFiles(workspace: Workspace, index: string, leftOut: (path: Bytes) => boolean): Promise<GitOptions> {
  const { repository } = workspace;
  const options = writing(workspace, index);
  copyIndex(repository.index, index);
  const prefix = toBytes(repository.prefix);
  const { removed, stale, large, unreadable, nested, marked } = await survey(options, prefix, leftOut);
  for (const name of unreadable) workspace.unreadable.add(name);

  const inner: Bytes[][] = [];
  for (const path of nested) {
    const files = await nestedEntries(workspace, path, `${index}-${inner.length}`);
    if (files) removed.add(path);
    inner.push(files?.map((entry) => entry.replace("\t", () => `\t${prefix}${path}/`)) ?? []);
  }
  await setEntries(options, [
    ...[...removed].map((path) => noEntry(repository, prefix + path)),
    // Setting an entry again clears its marks.
    ...marked.map(({ mode, id, path }) => `${mode} ${id}\t${prefix}${path}`),
    ...inner.flat(),
  ]);
  const update = ["update-index", "-z", "--add", "--remove", "--replace"];
  if (stale.size > 0) await git(options, [...update, "--stdin"], terminated([...stale]));
  if (large.length > 0) await git(options, [...update, "--info-only", "--stdin"], terminated(large));
  return options;
}

/** The files of a submodule or a nested repository; nothing for one that is not checked out, or is a worktree. */
async function nestedEntries(outer: Workspace, path: Bytes, index: string): Promise<Bytes[] | undefined> {
  const { store } = outer;
  const folder = join(outer.folder, fromBytes(path));
  if (readdirSync(folder).length === 0) return undefined;
  const repository = (existsSync(join(folder, ".git")) && (await findRepository(folder))) || standIn(store, folder);
  // Another checkout of this repository, such as a host makes for an isolated agent, is not part of this one.
  const { gitDir, commonDir } = repository;
  if (commonDir === outer.repository.commonDir && gitDir !== commonDir) return undefined;
  borrow(store, repository);
  const inner: Workspace = { ...outer, folder, repository, unreadable: new Set() };
  const options = await indexFiles(inner, index, () => false);
  for (const name of inner.unreadable) outer.unreadable.add(`${path}/${name}`);
  return records(await git(options, ["ls-files", "-z", "--stage"]));
}

/** Git distrusts entries that are as new as their index, so the copy must not look newer than the original. */
function copyIndex(from: string, to: string): void {
  const original = statSync(from, { throwIfNoEntry: false });
  if (!original) return;
  copyFileSync(from, to);
  const seconds = Math.floor(original.mtimeMs / 1000);
  utimesSync(to, seconds, seconds);
}
