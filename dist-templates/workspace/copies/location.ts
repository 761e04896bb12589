/**
 * Chooses where copies and worktrees go: outside the repository, so that neither side's tools find the other's
 * packages and tests.
 */
import { chmodSync, existsSync, lstatSync, mkdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { ifPossible, OpcError } from "#system/errors.ts";
import { namesIn, readTextIfPresent, writeWhole } from "#system/files.ts";
import { COPY_LINKS_FOLDER, FOLDER_IN_PROJECT, folderNameFor, OWNER_SUFFIX } from "../copy-folders.ts";

const USER_FOLDER = `opc-${process.getuid?.() ?? "user"}`;

export function stateFolder(): string {
  const { XDG_STATE_HOME: configured = "" } = process.env;
  return join(isAbsolute(configured) ? configured : join(homedir(), ".local/state"), "opc");
}

/** Best first. A host's sandbox may leave only the last, which does not outlast a restart of the machine. */
function candidates(): string[] {
  const lasting = process.platform === "win32" ? [] : [join("/var/tmp", USER_FOLDER)];
  return [stateFolder(), ...lasting, join(tmpdir(), USER_FOLDER)];
}

/** Gives the path for a new copy or worktree of `root`, whose repository has its top at `top`. Safe to repeat. */
export function reserveFolder(root: string, top: string, name: string): string {
  const link = join(root, COPY_LINKS_FOLDER, name);
  const earlier = readTextIfPresent(link);
  if (earlier !== undefined && existsSync(earlier)) return earlier;
  if (earlier !== undefined) ifPossible(() => releaseFolder(root, earlier));

  const owner = realpathSync(root);
  const outside = candidates()
    .map(realPath)
    .filter((base) => !(base + sep).startsWith(top + sep));
  for (const base of new Set([...outside.filter((base) => !hasPackagesAbove(base)), ...outside])) {
    const folder = join(base, folderNameFor(owner), name);
    if (!ifPossible(() => claim(base, folder, owner))) continue;
    writeWhole(link, folder);
    return folder;
  }
  // Inside the project, a copy's checks would pass on the main tree's packages.
  if (!hasPackagesAbove(owner)) return join(owner, FOLDER_IN_PROJECT, name);
  const message = `A copy of the project must lie outside it, and none of these folders can be used: ${candidates().join(", ")}. Set XDG_STATE_HOME to a folder that you can write to.`;
  throw new OpcError("no-copy-folder", message);
}

/** Forgets a folder that is gone, and removes what a crash left of it. */
export function releaseFolder(root: string, folder: string): void {
  for (const suffix of [".draft", ".removed", OWNER_SUFFIX]) {
    // The work is safe by now. A read-only folder that a tool left there must not hold up the run.
    ifPossible(() => rmSync(folder + suffix, { recursive: true, force: true, maxRetries: 3 }));
  }
  ifPossible(() => rmdirSync(dirname(folder)));
  rmSync(join(root, COPY_LINKS_FOLDER, basename(folder)), { force: true });
}

/** Forgets the folders that a person has removed, among those whose name `isFinished` accepts. */
export function releaseRemovedFolders(root: string, isFinished: (name: string) => boolean): void {
  for (const name of namesIn(join(root, COPY_LINKS_FOLDER)).filter(isFinished)) {
    const folder = readTextIfPresent(join(root, COPY_LINKS_FOLDER, name));
    if (folder !== undefined && basename(folder) === name && !existsSync(folder)) releaseFolder(root, folder);
  }
}

/** What the user should know when only a poor place was left for a copy. */
export function locationNotices(folder: string): string[] {
  const base = dirname(dirname(folder));
  const hint = "To choose the place, set XDG_STATE_HOME to a folder that opc and its agents may write to.";
  if (dirname(folder).endsWith(FOLDER_IN_PROJECT)) {
    return [`Copies of the project go in ${dirname(folder)}, where the project's tools may find their files. ${hint}`];
  }
  if (hasPackagesAbove(base)) {
    return [`Copies of the project go in ${base}, where Node also finds the node_modules of a folder above. ${hint}`];
  }
  if (base !== realPath(join(tmpdir(), USER_FOLDER))) return [];
  return [`Copies of the project go in ${base}, so a restart of the machine may lose work that is not merged. ${hint}`];
}

/** In a folder that all users share, somebody else may have taken the name. */
function claim(base: string, folder: string, owner: string): boolean {
  mkdirSync(base, { recursive: true, mode: 0o700 });
  const found = lstatSync(base);
  if (!found.isDirectory() || found.uid !== (process.getuid?.() ?? found.uid)) return false;
  if (found.mode & 0o077) chmodSync(base, 0o700);
  writeWhole(folder + OWNER_SUFFIX, owner);
  return true;
}

/** The folders above it may not exist yet. Its own name is not resolved, as `claim` refuses a link. */
function realPath(folder: string): string {
  const parent = dirname(folder);
  return join(
    ifPossible(() => realpathSync(parent)) ?? (parent === folder ? parent : realPath(parent)),
    basename(folder),
  );
}

function hasPackagesAbove(folder: string): boolean {
  if (existsSync(join(folder, "node_modules"))) return true;
  return dirname(folder) !== folder && hasPackagesAbove(dirname(folder));
}
