/** Runs a project's own regular expressions. */
import { runInNewContext } from "node:vm";
import { MAX_COMPUTE_MS } from "#protocol/limits.ts";
import { OpcError } from "#system/errors.ts";

/** A large text gets this much more time, which is far more than a sound pattern needs. */
const CHARACTERS_PER_MS = 5000;

/** `search` says which pattern and file it is at, for the error that ends it. `size` is how much text it reads. */
export function searchInTime<T>(size: number, search: (nowAt: (source: string, path: string) => void) => T): T {
  const timeout = MAX_COMPUTE_MS + Math.floor(size / CHARACTERS_PER_MS);
  let current = "";
  const run = (): T =>
    search((source, path) => {
      current = `/${source}/ on ${path}`;
    });
  try {
    // Nothing else interrupts a regular expression that backtracks.
    return runInNewContext("run()", { run }, { timeout });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const hint = "Remove any repetition inside a repetition, such as (a+)+, or list the file under `ignore`.";
    throw new OpcError("scan", `The pattern ${current} was ended after ${Math.round(timeout / 1000)} seconds. ${hint}`);
  }
}
