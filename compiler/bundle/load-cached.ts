import { readdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { CACHE_SUFFIX, loadWithCache } from "#system/code-cache.ts";
import { ifPossible } from "#system/errors.ts";
import { packagePath } from "../package-files.ts";

/** One for `opc check` and `opc build`, and one for the other commands. */
const KEPT_CACHES = 2;

/** Loads a CommonJS file of this package. Compiling TypeScript's source takes longer than checking a project with it. */
export function loadCached(relative: string): unknown {
  const filename = packagePath(relative);
  // A cache fits one version of V8 with one set of flags, and those two have flags of their own.
  const suffix = `.${cachedDataVersionTag()}${CACHE_SUFFIX}`;
  const { exports, renewCache } = loadWithCache(filename, createRequire(filename), suffix);
  // By then it also holds the functions that were compiled when first called.
  if (renewCache) {
    process.once("exit", () => {
      renewCache();
      ifPossible(() => removeOldCaches(filename));
    });
  }
  return exports;
}

/** Each upgrade of Node would otherwise leave another set behind. */
export function removeOldCaches(filename: string): void {
  const folder = dirname(filename);
  const newestFirst = readdirSync(folder)
    .filter((name) => name.startsWith(`${basename(filename)}.`))
    .map((name) => ({ file: join(folder, name), written: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => b.written - a.written);
  for (const { file } of newestFirst.slice(KEPT_CACHES)) rmSync(file, { force: true });
}
