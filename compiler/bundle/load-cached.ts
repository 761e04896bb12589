import { createRequire } from "node:module";
import { cachedDataVersionTag } from "node:v8";
import { CACHE_SUFFIX, loadWithCache } from "#system/code-cache.ts";
import { packagePath } from "../package-files.ts";

/** Loads a CommonJS file of this package. Compiling TypeScript's source takes longer than checking a project with it. */
export function loadCached(relative: string): unknown {
  const filename = packagePath(relative);
  // A cache fits one version of V8 with one set of flags, and `opc check` has flags of its own.
  const suffix = `.${cachedDataVersionTag()}${CACHE_SUFFIX}`;
  const { exports, renewCache } = loadWithCache(filename, createRequire(filename), suffix);
  // By then it also holds the functions that were compiled when first called.
  if (renewCache) process.once("exit", renewCache);
  return exports;
}
