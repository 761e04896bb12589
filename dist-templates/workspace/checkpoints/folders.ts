/** Git keeps no folders, so their permissions, and the empty ones, are put back apart from the files. */
import { chmodSync, mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { look, obstacle, parents } from "../git/disk.ts";
import { type Bytes, onDisk } from "../git/run.ts";
import { type Listing, wasListed } from "./ignored-files.ts";

export function removeNewFolders(root: string, before: Listing, now: Listing): void {
  for (const name of [...now.folders.keys()].reverse()) {
    if (wasListed(before, name) && !before.ignored.has(name)) continue;
    if (look(root, name)?.isDirectory() && readdirSync(onDisk(root, name)).length === 0) rmdirSync(onDisk(root, name));
  }
}

/** A folder that is gone stays so if it held files that were not put back: ignored ones, or those of `kept`. */
export function restoreFolders(root: string, before: Listing, kept: Iterable<Bytes>): void {
  const notPutBack = [...before.ignored.keys(), ...before.skipped, ...kept];
  const theirFolders = new Set(notPutBack.flatMap((name) => [...parents(name)]));
  for (const name of before.folders.keys()) {
    if (look(root, name) || theirFolders.has(name) || obstacle(root, name) !== undefined) continue;
    mkdirSync(onDisk(root, name), { recursive: true });
  }
  for (const [name, mode] of [...before.folders].reverse()) {
    const found = look(root, name);
    if (found?.isDirectory() && (found.mode & 0o7777) !== mode) chmodSync(onDisk(root, name), mode);
  }
}
