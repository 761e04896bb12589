/** The hooks' own files under `.opc/runs/`. */
import { closeSync, constants, existsSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { errnoOf } from "#system/errors.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { SAMPLE_VARIABLE } from "./installed.ts";

const { O_WRONLY, O_CREAT, O_NOFOLLOW, O_APPEND, O_TRUNC } = constants;

/**
 * Gives false when the file could not be written, which must never change a guard's answer. A hook runs outside the
 * agent's sandbox, so it follows no link that the agent may have left in the file's place.
 */
export function writeState(root: string, name: string, text: string, { append = false } = {}): boolean {
  if (process.env[SAMPLE_VARIABLE]) return false;
  const file = join(root, RUNS_FOLDER, name);
  const ignore = join(root, RUNS_FOLDER, ".gitignore");
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (!existsSync(ignore)) writeFileSync(ignore, "*\n", { flag: "wx" });
    const descriptor = openSync(file, O_WRONLY | O_CREAT | O_NOFOLLOW | (append ? O_APPEND : O_TRUNC));
    writeSync(descriptor, text);
    closeSync(descriptor);
    return true;
  } catch (error) {
    if (errnoOf(error) === undefined) throw error;
    return false;
  }
}
