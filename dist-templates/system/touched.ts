import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { errnoOf } from "./errors.ts";

/** Written all the time, by git and by opc itself. */
const NOT_WATCHED = /\/(\.git|\.opc\/(runs|dist))$/;

/** Whether anything in a folder was written, added or removed since `time`, files that git ignores included. */
export function isTouchedSince(folder: string, time: number): boolean {
  const waiting = [folder];
  try {
    for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
      if (NOT_WATCHED.test(path)) continue;
      const found = lstatSync(path);
      if (found.ctimeMs >= time) return true;
      if (found.isDirectory()) for (const name of readdirSync(path)) waiting.push(join(path, name));
    }
    return false;
  } catch (error) {
    // What cannot be looked at may have changed.
    if (errnoOf(error) !== undefined) return true;
    throw error;
  }
}
