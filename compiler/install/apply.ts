import { existsSync, lstatSync, readlinkSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { writeWhole } from "#system/files.ts";
import { removeEmptyFolders } from "./folders.ts";
import type { AnyPlan } from "./plan.ts";

export function applyPlan(root: string, { target, changes, folders }: AnyPlan): void {
  for (const change of changes) {
    const path = join(root, change.path);
    const isSettings = change.path === target.settings?.file;
    const file = isSettings ? linkTarget(path) : path;
    if (change.action === "remove") rmSync(file, { force: true });
    else if (isSettings) writeWhole(file, change.content, statSync(file, { throwIfNoEntry: false })?.mode);
    else writeWhole(file, change.content, change.executable ? 0o755 : change.mode);
  }
  removeEmptyFolders(folders.map((folder) => join(root, folder)));
}

/** Writing through a temporary file would otherwise replace the link itself. */
function linkTarget(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? resolve(dirname(path), readlinkSync(path))
    : path;
}
