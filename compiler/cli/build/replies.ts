/** What `opc check` and `opc build` say about a build. */

import type { Reply } from "#cli/program.ts";
import { count, describeCalls } from "#system/amounts.ts";
import { indentedTable } from "#system/columns.ts";
import { EXIT } from "#system/errors.ts";
import { paint } from "#system/terminal.ts";
import { isError } from "../../diagnostics/diagnostic.ts";
import { renderDiagnostics } from "../../diagnostics/render.ts";
import { type Build, callsOf, type Diagnosed } from "../../store/build.ts";

export function succeeded(made: Build, closing: string, more: object = {}): Reply {
  const flows = callsOf(made.manifest);
  const rows = Object.entries(flows).map(([name, calls]) => [name, describeCalls(calls)]);
  const text = paragraphs(frames(made), indentedTable(rows), closing);
  return { value: { diagnostics: made.diagnostics, flows, ...more }, text };
}

export function failed(report: Diagnosed, closing: string): Reply {
  const errors = report.diagnostics.filter(isError).length;
  const summary = `${paint("red", count(errors, "error"))}${warningsOf(report)}.${closing}`;
  return { value: { diagnostics: report.diagnostics }, text: paragraphs(frames(report), summary), exit: EXIT.usage };
}

export function warningsOf({ diagnostics }: Diagnosed): string {
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  return warnings === 0 ? "" : `, with ${count(warnings, "warning")}`;
}

export function frames(report: Diagnosed): string {
  return renderDiagnostics(report.diagnostics, report, process.stdout);
}

export function paragraphs(...texts: string[]): string {
  return texts
    .map((text) => text.trimEnd())
    .filter(Boolean)
    .join("\n\n");
}
