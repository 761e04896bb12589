/**
 * Loads the hooks' code through V8's code cache, as compiling it takes longer than judging a call. The cache is code
 * too, so it lies in the host's own folder, and not where an agent may write.
 */
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { errnoOf } from "../errors.ts";
import { writeWhole } from "../files.ts";
import { HOOK_CACHE, HOOK_CODE } from "./installed.ts";
import type * as Code from "./respond.ts";

interface Loaded {
  code: typeof Code;
  /** Present when the cache is missing or out of date, and can be written. It keeps what has been compiled so far. */
  renewCache?: () => void;
}

export function loadCode(hookFolder: string): Loaded {
  const [file, cacheFile] = [join(hookFolder, HOOK_CODE), join(hookFolder, HOOK_CACHE)];
  // V8 refuses another version's cache, but knows the source only by its length.
  const { ino, ctimeMs } = statSync(file);
  const stamp = Buffer.from(`${ino} ${ctimeMs}\n`);
  const kept = unlessRefused(() => readFileSync(cacheFile));
  const cachedData = kept?.subarray(0, stamp.length).equals(stamp) ? kept.subarray(stamp.length) : undefined;

  const source = `(function (module, require) {${readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  const loaded = { exports: {} as typeof Code };
  script.runInThisContext()(loaded, require);

  if ((cachedData && !script.cachedDataRejected) || !isWritable(hookFolder)) return { code: loaded.exports };
  const write = (): void => writeWhole(cacheFile, Buffer.concat([stamp, script.createCachedData()]));
  return { code: loaded.exports, renewCache: () => unlessRefused(write) };
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** The cache only saves time, so no trouble with its file may change an answer. */
function unlessRefused<T>(job: () => T): T | undefined {
  try {
    return job();
  } catch (error) {
    if (errnoOf(error) === undefined) throw error;
    return undefined;
  }
}
