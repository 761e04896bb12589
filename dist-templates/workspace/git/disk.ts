/** Files on disk. A new one is made ready elsewhere and moved into place, so a crash leaves none half-written. */
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  symlinkSync,
} from "node:fs";
import { posix } from "node:path";
import { type Bytes, onDisk } from "./run.ts";

/** What is at a path, as git sees it: nothing lies beyond a symbolic link. */
export function look(folder: string, path: Bytes): Stats | undefined {
  const parent = posix.dirname(path);
  if (parent !== "." && !look(folder, parent)?.isDirectory()) return undefined;
  return lstatSync(onDisk(folder, path), { throwIfNoEntry: false });
}

function* parents(name: Bytes): Iterable<Bytes> {
  for (let parent = posix.dirname(name); parent !== "."; parent = posix.dirname(parent)) yield parent;
}

function makeParent(folder: string, name: Bytes): void {
  mkdirSync(onDisk(folder, posix.dirname(name)), { recursive: true });
}

/** Removes a file, and the folders that this leaves empty. */
export function removeFile(folder: string, name: Bytes): void {
  if (look(folder, name)?.isDirectory() === false) rmSync(onDisk(folder, name));
  for (const parent of parents(name)) {
    if (!look(folder, parent)?.isDirectory() || readdirSync(onDisk(folder, parent)).length > 0) return;
    rmdirSync(onDisk(folder, parent));
  }
}

export function moveFile(from: string, to: string, name: Bytes): void {
  makeParent(to, name);
  renameSync(onDisk(from, name), onDisk(to, name));
}

/** Copies a file with its mode, or a symbolic link as a link. Says whether there was one. */
export function copyFile(from: string, to: string, name: Bytes): boolean {
  const found = look(from, name);
  if (!found || found.isDirectory()) return false;
  makeParent(to, name);
  if (found.isSymbolicLink()) symlinkSync(readlinkSync(onDisk(from, name), "buffer"), onDisk(to, name));
  else copyFileSync(onDisk(from, name), onDisk(to, name), constants.COPYFILE_FICLONE);
  return true;
}

/** A folder where this file should go, or a file or link where one of its folders should, that `leaving` leaves. */
export function obstacle(folder: string, name: Bytes, leaving: ReadonlySet<Bytes> = new Set()): Bytes | undefined {
  const blocking = [...parents(name)].find((parent) => look(folder, parent)?.isDirectory() === false);
  if (blocking !== undefined) return leaving.has(blocking) ? undefined : blocking;
  const leaves = (path: Bytes): boolean => {
    if (!look(folder, path)?.isDirectory()) return leaving.has(path);
    const inside = readdirSync(onDisk(folder, path), "latin1");
    return inside.length > 0 && inside.every((entry) => leaves(`${path}/${entry}`));
  };
  return look(folder, name)?.isDirectory() && !leaves(name) ? name : undefined;
}
