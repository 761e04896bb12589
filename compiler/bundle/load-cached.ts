import { accessSync, constants, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { writeWhole } from "../../dist-templates/runtime/files.ts";
import { packagePath } from "../package-files.ts";

/**
 * Loads a CommonJS file of this package, and keeps V8's compiled code beside it. Compiling TypeScript's own source
 * takes longer than checking a project with it, and Node 20 has no `enableCompileCache`.
 */
export function loadCached(relative: string): unknown {
  const filename = packagePath(relative);
  const cache = `${filename}.cache`;
  const cachedData = ifPossible(() => readFileSync(cache));
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    // By then it also holds the functions that were compiled when first called.
    process.once("exit", () =>
      ifPossible(() => {
        accessSync(dirname(cache), constants.W_OK);
        writeWhole(cache, script.createCachedData());
      }),
    );
  }
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, createRequire(filename), filename, dirname(filename));
  return module.exports;
}

/** Without a cache, as in a read-only folder, opc is only slower. */
function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
