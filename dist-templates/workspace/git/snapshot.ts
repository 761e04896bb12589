/**
 * A snapshot is the id of a git tree that holds the project's files as git would commit them. Submodules and nested
 * repositories are laid in as plain folders, and opc's own files are left out. The id depends on nothing else, so an
 * edit changes it and a commit does not.
 */
import { copyFileSync, existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { readBytesIfPresent } from "#system/files.ts";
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
import { borrow, objectFile, openWorkspace, standIn, type Workspace, withScratch, writing } from "./store.ts";
import { survey } from "./survey.ts";

/** The current files of the project at `root`, or of one of its worktrees. */
export async function takeSnapshot(root: string, tree?: string): Promise<string> {
  return snapshotOf(await openWorkspace(root, tree));
}

/** The files are looked at every time, but an index that comes out the same, byte for byte, holds the same tree. */
let latest: { store: string; index: Buffer; prefix: string; tree: string } | undefined;

export function snapshotOf(workspace: Workspace): Promise<string> {
  return withScratch(workspace, async (scratch) => {
    const { store } = workspace;
    const { prefix } = workspace.repository;
    const file = join(scratch, "index");
    const options = await indexFiles(workspace, file, ownFileTest(workspace.folder));
    const index = readBytesIfPresent(file);
    const known =
      latest?.store === store && latest.prefix === prefix && index?.equals(latest.index) ? latest.tree : undefined;
    if (known && existsSync(objectFile(store, known))) return known;
    const tree = await writeTree(options, prefix);
    latest = index && { store, index, prefix, tree };
    return tree;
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
  // Setting an entry again clears its marks.
  const entries = [...marked.map(({ mode, id, path }) => `${mode} ${id}\t${prefix}${path}`), ...inner.flat()];
  // As a rule only opc's own files go, and the process that reads the edited files can take them out first.
  const removals = entries.length === 0 && stale.size > 0 ? removalArguments([...removed]) : undefined;
  if (!removals)
    await setEntries(options, [...[...removed].map((path) => noEntry(repository, prefix + path)), ...entries]);
  const update = ["update-index", "-z", "--add", "--remove", "--replace"];
  if (stale.size > 0) await git(options, [...update, ...(removals ?? []), "--stdin"], terminated([...stale]));
  if (large.length > 0) await git(options, [...update, "--info-only", "--stdin"], terminated(large));
  return options;
}

const MAX_ARGUMENT_CHARACTERS = 16_000;

/** For `git update-index`. Nothing if the paths are too many or too odd for a command line. */
function removalArguments(paths: Bytes[]): string[] | undefined {
  const args = paths.map((path) => `./${path}`);
  const fit = args.join(" ").length <= MAX_ARGUMENT_CHARACTERS && args.every((path) => /^[\w./-]+$/.test(path));
  return fit ? ["--force-remove", ...args, "--no-force-remove"] : undefined;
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
export function copyIndex(from: string, to: string): void {
  const original = statSync(from, { throwIfNoEntry: false });
  if (!original) return;
  copyFileSync(from, to);
  const seconds = Math.floor(original.mtimeMs / 1000);
  utimesSync(to, seconds, seconds);
}
