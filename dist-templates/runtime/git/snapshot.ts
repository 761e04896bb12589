/**
 * A snapshot is the id of a git tree that holds the project's files as git would commit them. Submodules and nested
 * repositories are laid in as plain folders, and opc's own files are left out. The id depends on nothing else, so an
 * edit changes it and a commit does not.
 */
import { copyFileSync, existsSync, lstatSync, readdirSync, type Stats, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { errnoOf } from "../errors.ts";
import { isOwnFile } from "./own-files.ts";
import { findRepository, type Repository } from "./repository.ts";
import {
  type Bytes,
  fromBytes,
  git,
  gitFailure,
  onDisk,
  type Place,
  records,
  terminated,
  toBytes,
  tryGit,
} from "./run.ts";
import { borrow, openWorkspace, standIn, type Workspace, withScratch, writing } from "./store.ts";

/** An untracked file above this size is hashed but not copied: an edit to it is seen, and cannot be undone. */
export const LARGE_FILE_BYTES = 10 * 1024 * 1024;
export const SUBMODULE_MODE = "160000";

/** The current files of the project at `root`, or of one of its worktrees. */
export async function takeSnapshot(root: string, tree?: string): Promise<string> {
  return snapshotOf(await openWorkspace(root, tree));
}

export function snapshotOf(workspace: Workspace): Promise<string> {
  return withScratch(workspace, async (scratch) => {
    const place = await indexFiles(workspace, join(scratch, "index"), isOwnFile);
    return writeTree(place, workspace.repository.prefix);
  });
}

export async function writeTree(place: Place, prefix = ""): Promise<string> {
  const args = ["write-tree", "--missing-ok", ...(prefix ? [`--prefix=${prefix}`] : [])];
  const result = await tryGit(place, args);
  if (result.code === 0) return result.stdout.toString().trim();
  if (/prefix .* not found/.test(result.stderr)) return (await git(place, ["mktree"])).trim();
  throw gitFailure(args, result);
}

/** Sets entries, written `MODE ID\tPATH`, in an index. The paths start at the top of the repository. */
export async function setEntries(place: Place, entries: Bytes[]): Promise<void> {
  if (entries.length > 0) await git(place, ["update-index", "-z", "--index-info"], terminated(entries));
}

export function noEntry({ format }: Repository, path: Bytes): Bytes {
  return `0 ${"0".repeat(format === "sha256" ? 64 : 40)}\t${path}`;
}

/** What is at a path, without following a last symbolic link. */
export function look(folder: string, path: Bytes): Stats | undefined {
  try {
    return lstatSync(onDisk(folder, path), { throwIfNoEntry: false });
  } catch (error) {
    if (errnoOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Entries that git does not compare with the disk (any tag but H), submodules, and what may be opc's own. */
const NOTABLE_ENTRY = /\0(?!H (?!160000)\d+ \w+ \d\t[^.])(\S) (\d+) (\w+) \d\t([^\0]+)/g;
const DIFFERING_ENTRY = /:(\d+) (\d+) \w+ \w+ (\w)\0([^\0]+)\0/g;

/** Brings a copy of the user's index, whose timestamps spare us reading every file, up to date with the disk. */
async function indexFiles(workspace: Workspace, index: string, leftOut: (path: Bytes) => boolean): Promise<Place> {
  const { folder, repository } = workspace;
  const place = writing(workspace, index);
  copyIndex(repository.index, index);
  const [listed, differing, untracked] = await Promise.all([
    git(place, ["ls-files", "-z", "--stage", "-v"]),
    git(place, ["diff-files", "-z", "--raw", "--relative", "--ignore-submodules=all"]),
    git(place, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);

  const prefix = toBytes(repository.prefix);
  const entries: Bytes[] = [];
  const removed = new Set<Bytes>();
  const stale = new Set<Bytes>();
  const large: Bytes[] = [];
  const nested = new Set<Bytes>();
  for (const [, tag = "", mode, id, path = ""] of `\0${listed}`.matchAll(NOTABLE_ENTRY)) {
    if (leftOut(path)) removed.add(path);
    else if (mode === SUBMODULE_MODE) {
      const found = look(folder, path);
      if (found?.isDirectory()) nested.add(path);
      else (found ? stale : removed).add(path);
    } else if (tag !== "H") {
      const found = look(folder, path);
      if (found && !found.isDirectory()) {
        // Setting the entry again clears its assume-unchanged and skip-worktree marks.
        entries.push(`${mode} ${id}\t${prefix}${path}`);
        stale.add(path);
      } else if (tag.toUpperCase() !== "S") removed.add(path);
    }
  }
  for (const [, before, after, status, path = ""] of differing.matchAll(DIFFERING_ENTRY)) {
    if (leftOut(path) || before === SUBMODULE_MODE || status === "U") continue;
    if (after === SUBMODULE_MODE) nested.add(path);
    else (status === "D" ? removed : stale).add(path);
  }
  for (const path of records(untracked)) {
    if (leftOut(path)) continue;
    if (path.endsWith("/")) nested.add(path.slice(0, -1));
    else if ((look(folder, path)?.size ?? 0) > LARGE_FILE_BYTES) large.push(path);
    else stale.add(path);
  }

  const inner: Bytes[][] = [];
  for (const path of nested) {
    const files = await nestedEntries(workspace, path, `${index}-${inner.length}`);
    if (files) removed.add(path);
    inner.push(files?.map((entry) => entry.replace("\t", () => `\t${prefix}${path}/`)) ?? []);
  }
  await setEntries(place, [
    ...[...removed].map((path) => noEntry(repository, prefix + path)),
    ...entries,
    ...inner.flat(),
  ]);
  const update = ["update-index", "-z", "--add", "--remove", "--replace"];
  if (stale.size > 0) await git(place, [...update, "--stdin"], terminated([...stale]));
  if (large.length > 0) await git(place, [...update, "--info-only", "--stdin"], terminated(large));
  return place;
}

/** The files of a submodule or a nested repository; nothing for one that is not checked out, or is our own. */
async function nestedEntries(outer: Workspace, path: Bytes, index: string): Promise<Bytes[] | undefined> {
  const { store } = outer;
  const folder = join(outer.folder, fromBytes(path));
  if (readdirSync(folder).length === 0) return undefined;
  const repository = (existsSync(join(folder, ".git")) && (await findRepository(folder))) || standIn(store, folder);
  // Another checkout of this repository, such as a host makes for an isolated agent, is not part of this one.
  if (repository.commonDir === outer.repository.commonDir && repository.gitDir !== repository.commonDir)
    return undefined;
  borrow(store, repository);
  const place = await indexFiles({ folder, store, repository }, index, () => false);
  return records(await git(place, ["ls-files", "-z", "--stage"]));
}

/** Git distrusts entries that are as new as their index, so the copy must not look newer than the original. */
function copyIndex(from: string, to: string): void {
  const original = statSync(from, { throwIfNoEntry: false });
  if (!original) return;
  copyFileSync(from, to);
  const seconds = Math.floor(original.mtimeMs / 1000);
  utimesSync(to, seconds, seconds);
}
