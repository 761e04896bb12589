/** What no record names, and is opc's all the same: code caches, and the temporary files of a write that was killed. */
import { existsSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { HOOK_CACHE } from "#hooks/installed.ts";
import { CACHE_SUFFIX } from "#system/code-cache.ts";
import { namesIn } from "#system/files.ts";
import type { Target } from "./targets.ts";

const TEMPORARY = /\.[0-9a-z]+\.tmp$/;
/** A temporary file younger than this may belong to another opc that is still writing. */
const TEMPORARY_MS = 60_000;

export function isBeingWritten(file: string): boolean {
  if (!TEMPORARY.test(file)) return false;
  const modified = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  return Date.now() - modified < TEMPORARY_MS;
}

/** `written` has the paths that opc writes for this target. */
export function litterOf(root: string, target: Target, written: Iterable<string>): string[] {
  const paths = new Set([...written, target.ignoreFile].concat(target.settingsFile ?? []));
  const folders = new Set([target.hookFolder, ...[...paths].map((path) => posix.dirname(path))]);
  const isLitter = (path: string): boolean => {
    if (posix.dirname(path) === target.hookFolder) return TEMPORARY.test(path) || path.endsWith(CACHE_SUFFIX);
    return TEMPORARY.test(path) && paths.has(path.replace(TEMPORARY, ""));
  };
  return [...folders]
    .filter((folder) => existsSync(join(root, folder, "/")))
    .flatMap((folder) => namesIn(join(root, folder)).map((name) => `${folder}/${name}`))
    .filter(isLitter);
}

/** The litter that can go while the target stays installed. */
export function oldLitterOf(root: string, target: Target, written: Iterable<string>): string[] {
  const inUse = (path: string): boolean =>
    path === `${target.hookFolder}/${HOOK_CACHE}` || isBeingWritten(join(root, path));
  return litterOf(root, target, written).filter((path) => !inUse(path));
}

/** The folders that an install made for its first record, if it was killed before that record was whole. */
export function foldersOfKilledInstall(root: string, { folder, hookFolder }: Target): string[] {
  if (!existsSync(join(root, hookFolder, "/"))) return [];
  if (!namesIn(join(root, hookFolder)).every((name) => TEMPORARY.test(name))) return [];
  return namesIn(join(root, folder)).length === 1 ? [folder, hookFolder] : [hookFolder];
}
