import type { RunState } from "../runs/state.ts";
import { paint } from "../terminal.ts";
import { oneLine } from "./parts.ts";

export type ListedRun =
  | (Pick<RunState, "run" | "name" | "kind" | "status" | "scripted"> & { opened: string; at: string[] })
  | { run: string; error: { code: string; message: string } };

export function runTable(runs: readonly ListedRun[]): string {
  const rows = runs.map((run) => {
    if ("error" in run) return [run.run, "unreadable", "", oneLine(run.error.message, 400)];
    const name = `${run.kind === "gate" ? "gate " : ""}${oneLine(run.name)}${run.scripted ? " (scripted)" : ""}`;
    return [run.run, run.status, name, oneLine(run.at.join(", "), 60)];
  });
  const table = [["Run", "Status", "Name", "At"], ...rows];
  const widths = [0, 1, 2].map((column) => table.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const [head = "", ...lines] = table.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return [paint("bold", head), ...lines].join("\n");
}
