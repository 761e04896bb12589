import { createRequire } from "node:module";
import { loadWithCache } from "../../dist-templates/runtime/code-cache.ts";
import { packagePath } from "../package-files.ts";

/** Loads a CommonJS file of this package. Compiling TypeScript's source takes longer than checking a project with it. */
export function loadCached(relative: string): unknown {
  const filename = packagePath(relative);
  const { exports, renewCache } = loadWithCache(filename, createRequire(filename));
  // By then it also holds the functions that were compiled when first called.
  if (renewCache) process.once("exit", renewCache);
  return exports;
}
