import { existsSync, lstatSync, readlinkSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { writeWhole } from "#system/files.ts";
import { removeEmptyFolders } from "./folders.ts";
import type { AnyPlan } from "./plan.ts";

export function applyPlan(root: string, { changes, placeholder, pending, folders }: AnyPlan): void {
  if (placeholder) rmSync(join(root, placeholder), { force: true });
  if (pending) writeWhole(join(root, pending.path), pending.content);
  for (const change of changes) {
    const path = join(root, change.path);
    const file = change.shared ? linkTarget(path) : path;
    if (change.action === "remove") rmSync(file, { force: true });
    else if (change.shared) writeWhole(file, change.content, statSync(file, { throwIfNoEntry: false })?.mode);
    else writeWhole(file, change.content, change.executable ? 0o755 : change.mode);
  }
  removeEmptyFolders(folders.map((folder) => join(root, folder)));
  if (pending) rmSync(join(root, pending.path), { force: true });
}

/** Writing through a temporary file would otherwise replace the link itself. */
function linkTarget(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? resolve(dirname(path), readlinkSync(path))
    : path;
}
