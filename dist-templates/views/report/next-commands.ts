import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import type { Run } from "#runtime/runs/run.ts";
import { resumeCommand } from "#runtime/runs/work-on.ts";
import { BUNDLED_PROGRAM } from "#system/project.ts";
import { choiceCommands, type NextCommand } from "../terminal/choices.ts";
import { isUnattended } from "../terminal/spans.ts";

const LISTED_WAITS = 5;

/** What a reader can do next. A report is read anywhere, so its commands are for the project's root. */
export function nextCommands(run: Run): NextCommand[] {
  const program = run.program === "opc" ? run.program : BUNDLED_PROGRAM;
  const { waits } = run;
  const choices = waits.slice(0, LISTED_WAITS).flatMap((wait) => choiceCommands(run, wait, program));
  const needsCommand = run.status === "waiting" || isUnattended(run) || (waits.length > 0 && !isDrivenHeadless(run));
  const does = waits.length > 0 ? "A decision is only recorded. Then, to go on:" : "To go on:";
  return needsCommand ? [...choices, { does, command: resumeCommand(run, program, run.root) }] : choices;
}
