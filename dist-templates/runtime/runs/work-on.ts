import { relative, resolve } from "node:path";
import { explainError, OpcError } from "#system/errors.ts";
import { interruptibly } from "#system/interrupt.ts";
import { shellWord } from "#system/terminal.ts";
import type { Run } from "./run.ts";
import { wakeAtOf } from "./sleeps.ts";
import { releaseWriteLock } from "./write-lock.ts";

/** After these errors the run is whole, and goes on once their cause is fixed. */
const RESUMABLE_ERRORS = ["interrupted", "file-system", "no-host", "state-remote", "invalid-scenario"];

/** Does work on a run that Ctrl-C ends in good order. If it cannot finish, the error says how to go on. */
export async function workOn(run: Run, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  try {
    await interruptibly(work);
  } catch (thrown) {
    const { code, message, exit } = explainError(thrown);
    if (!RESUMABLE_ERRORS.includes(code) || run.workflow.kind === "gate") throw thrown;
    if (code !== "file-system" && run.progress.mode.way !== "chat" && !wakeAtOf(run))
      releaseWriteLock(run.tree, run.id);
    throw new OpcError(code, `${message}\nNothing that was finished is lost. Go on with: ${resumeCommand(run)}`, exit);
  }
}

/** The command that takes the run on in the way that it was last driven, as it is typed in the folder `from`. */
export function resumeCommand(run: Run, program = run.program, from = "."): string {
  const { root, id, progress } = run;
  const { way, scenario } = progress.mode;
  if (way === "chat" && !progress.paused) return `${program} next --run ${id}`;
  const file = scenario === undefined ? "FILE" : shellWord(relative(from, resolve(root, scenario)));
  return `${program} resume --run ${id}${way === "scripted" ? ` --scenario ${file}` : ""}`;
}
