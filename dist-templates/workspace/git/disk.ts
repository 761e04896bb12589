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
import { errnoOf } from "#system/errors.ts";
import { type Bytes, onDisk } from "./run.ts";

/** What is at a path, as git sees it: nothing lies beyond a symbolic link. */
export function look(folder: string, path: Bytes): Stats | undefined {
  const parent = posix.dirname(path);
  if (parent !== "." && !look(folder, parent)?.isDirectory()) return undefined;
  return lstatSync(onDisk(folder, path), { throwIfNoEntry: false });
}

export function* parents(name: Bytes): Iterable<Bytes> {
  for (let parent = posix.dirname(name); parent !== "."; parent = posix.dirname(parent)) yield parent;
}

export function makeParent(folder: string, name: Bytes): void {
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
  try {
    renameSync(onDisk(from, name), onDisk(to, name));
  } catch (error) {
    if (errnoOf(error) !== "EXDEV") throw error;
    moveToOtherDisk(from, to, name);
  }
}

/** A step's copy need not be on the project's disk. */
function moveToOtherDisk(from: string, to: string, name: Bytes): void {
  if (look(from, name)?.isDirectory()) {
    for (const entry of readdirSync(onDisk(from, name), "latin1")) moveFile(from, to, `${name}/${entry}`);
  } else {
    const draft = onDisk(to, posix.join(posix.dirname(name), ".opc-draft.tmp"));
    rmSync(draft, { force: true });
    copyEntry(onDisk(from, name), draft);
    renameSync(draft, onDisk(to, name));
  }
  rmSync(onDisk(from, name), { recursive: true });
}

function copyEntry(from: Buffer, to: Buffer): void {
  if (lstatSync(from).isSymbolicLink()) symlinkSync(readlinkSync(from, "buffer"), to);
  else copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

/** Copies a file with its mode, or a symbolic link as a link. Says whether there was one. */
export function copyFile(from: string, to: string, name: Bytes): boolean {
  const found = look(from, name);
  if (!found?.isFile() && !found?.isSymbolicLink()) return false;
  makeParent(to, name);
  rmSync(onDisk(to, name), { force: true });
  copyEntry(onDisk(from, name), onDisk(to, name));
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
