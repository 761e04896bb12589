/** Every run of a project, a line for each. */
import type { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { oneLine, paint } from "#system/terminal.ts";
import { statusWording, titleOf } from "./wording.ts";

export type RunRow = [run: string, name: string, standing: string];

export function runRow(run: Run): RunRow {
  const { workflow, progress } = run;
  const name = `${titleOf(workflow)}${progress.scripted ? " (scripted)" : ""}`;
  const at = run.at.join(", ");
  const standing = statusWording(run, stateOf(run)).words.replace(/^(is|has|was) /, "");
  return [run.id, oneLine(name), oneLine(standing + (at && ` (at ${at})`))];
}

export function unreadableRow(id: string, message: string): RunRow {
  return [oneLine(id), "", `unreadable: ${oneLine(message, 400)}`];
}

export function runTable(rows: readonly RunRow[]): string {
  const table = [["Run", "Name", "Status"], ...rows];
  const widths = [0, 1].map((column) => table.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const [head = "", ...lines] = table.map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "),
  );
  return [paint("bold", head), ...lines].join("\n");
}
