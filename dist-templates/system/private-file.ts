import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { appendFlushed, flushFolder } from "./files.ts";

/** Writes a file that only its owner can read, in a folder that only they can enter, and waits for the disk. */
export function writePrivate(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, "", { mode: 0o600 });
  appendFlushed(file, text);
  flushFolder(dirname(file));
}
