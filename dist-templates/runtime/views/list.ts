/** Every run of a project, a line for each. */
import type { Run } from "../runs/run.ts";
import { stateOf } from "../runs/state.ts";
import { paint } from "../terminal.ts";
import { oneLine } from "./parts.ts";
import { standingOf } from "./wording.ts";

export type RunRow = [run: string, name: string, standing: string];

export function runRow(run: Run): RunRow {
  const { workflow, ledger, pending } = run;
  const name = `${workflow.kind === "gate" ? "gate " : ""}${workflow.name}${ledger.scripted ? " (scripted)" : ""}`;
  const at = [...new Set(pending.map(({ address }) => address))].join(", ");
  return [run.id, oneLine(name), oneLine(standingOf(run, stateOf(run)).words + (at && ` (at ${at})`))];
}

export function unreadableRow(id: string, message: string): RunRow {
  return [oneLine(id), "", `is unreadable: ${oneLine(message, 400)}`];
}

export function runTable(rows: readonly RunRow[]): string {
  const table = [["Run", "Name", "Status"], ...rows];
  const widths = [0, 1].map((column) => table.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const [head = "", ...lines] = table.map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "),
  );
  return [paint("bold", head), ...lines].join("\n");
}
