/** Every run of a project, a line for each. */
import type { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { table } from "#system/columns.ts";
import { oneLine, paint } from "#system/terminal.ts";
import { statusWording, titleOf } from "./wording.ts";

export type RunRow = [run: string, name: string, status: string];

export function runRow(run: Run): RunRow {
  const { workflow, progress } = run;
  const name = `${titleOf(workflow)}${progress.scripted ? " (scripted)" : ""}`;
  const at = run.at.join(", ");
  const status = statusWording(run, stateOf(run)).words.replace(/^(is|has|was) /, "");
  return [run.id, oneLine(name), oneLine(status + (at && ` (at ${at})`))];
}

export function unreadableRow(id: string, message: string): RunRow {
  return [oneLine(id), "", `unreadable: ${oneLine(message, 400)}`];
}

export function runTable(rows: readonly RunRow[]): string {
  const [head = "", ...lines] = table([["Run", "Name", "Status"], ...rows]);
  return [paint("bold", head), ...lines].join("\n");
}
