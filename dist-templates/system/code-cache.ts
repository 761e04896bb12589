/** Loads a CommonJS file, and keeps V8's compiled code beside it. Node 20 has no `enableCompileCache`. */

import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { ifPossible } from "./errors.ts";
import { writeWhole } from "./files.ts";

export const CACHE_SUFFIX = ".cache";

interface Loaded {
  exports: unknown;
  /** Present when the cache is missing or out of date, and can be written. It keeps what has been compiled so far. */
  renewCache?: () => void;
}

export function loadWithCache(filename: string, require: NodeJS.Require, suffix = CACHE_SUFFIX): Loaded {
  const cache = filename + suffix;
  const folder = dirname(filename);
  // V8 refuses another version's cache, but knows the source only by its length.
  const { ino, ctimeMs } = statSync(filename);
  const stamp = Buffer.from(`${ino} ${ctimeMs}\n`);
  const kept = ifPossible(() => readFileSync(cache));
  const cachedData = kept?.subarray(0, stamp.length).equals(stamp) ? kept.subarray(stamp.length) : undefined;

  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, loaded.exports, require, filename, folder);

  if ((cachedData && !script.cachedDataRejected) || !isWritable(folder)) return loaded;
  const write = (): void => writeWhole(cache, Buffer.concat([stamp, script.createCachedData()]));
  // Without a cache, as on a full disk, opc is only slower.
  return { ...loaded, renewCache: () => ifPossible(write) };
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
