import {
  closeSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { errnoOf } from "./errors.ts";

/** UTF-8 text without its byte order mark. Pass 0 for stdin. */
export function readText(file: string | 0): string {
  return new TextDecoder().decode(readFileSync(file));
}

export function readTextIfPresent(file: string): string | undefined {
  const bytes = readBytesIfPresent(file);
  return bytes && new TextDecoder().decode(bytes);
}

export function readBytesIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    // ENOTDIR: a file stands where one of its folders would.
    if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** What a folder holds, sorted. One that does not exist holds nothing. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return [];
    throw error;
  }
}

/** Writes through a temporary file, so that no reader and no crash meets half of it. Makes the folder. */
export function writeWhole(file: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  // Process ids repeat across sandboxes, so they cannot name the temporary file.
  const temporary = `${file}.${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Adds to a file and waits for the disk. A write that fails leaves nothing of itself. */
export function appendFlushed(file: string, text: string): void {
  const descriptor = openSync(file, "a");
  const { size } = fstatSync(descriptor);
  try {
    writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } catch (error) {
    // Windows does not let a descriptor that appends cut its file.
    truncateSync(file, size);
    throw errnoOf(error) ? Object.assign(error as Error, { path: file }) : error;
  } finally {
    closeSync(descriptor);
  }
}

export function flushFolder(folder: string): void {
  // Windows refuses to, and its file system keeps a log of new names by itself.
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
