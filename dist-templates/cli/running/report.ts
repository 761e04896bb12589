import { statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import type { Builds } from "#runtime/builds.ts";
import type { Run } from "#runtime/runs/run.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { plain } from "#system/terminal.ts";
import { changeOf, type RunChange } from "#views/report/changes.ts";
import { effectsOf, factsOf } from "#views/report/facts.ts";
import { reportMarkdown } from "#views/report/markdown.ts";
import { reportPage } from "#views/report/page.ts";
import { respond } from "../program.ts";
import { loadRun, type RunOptions } from "./current-run.ts";

export interface ReportOptions extends RunOptions {
  format?: "html" | "markdown";
  out?: string;
}

/** A query: it changes no run, and exits with 0 however the run stands. */
export async function report(builds: Builds, id: string | undefined, options: ReportOptions): Promise<void> {
  if (id !== undefined && options.run !== undefined && id !== options.run) {
    throw new OpcError("usage", `Name one run, not both "${id}" and "${options.run}".`, EXIT.usage);
  }
  const answered: Effect[] = [];
  const run = await loadRun(builds, { run: id ?? options.run, onAnswered: (effect) => answered.push(effect) });
  await writeReport(run, answered, options);
}

/** `change` is for a run whose files are not here. */
export async function writeReport(
  run: Run,
  answered: Effect[],
  options: ReportOptions,
  change?: RunChange,
): Promise<void> {
  const effects = effectsOf(run, answered);
  const facts = factsOf(run, effects, change ?? (await changeOf(run, effects)));
  const { out, format = /\.(md|markdown)$/i.test(out ?? "") ? "markdown" : "html" } = options;
  const content = format === "html" ? reportPage(facts) : reportMarkdown(facts);
  const about = { run: run.id, status: run.status, format };
  if (format === "markdown" && out === undefined) {
    return respond(options, { value: { ...about, markdown: content }, text: content });
  }
  const file = resolve(out ?? join(run.folder, "report.html"));
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new OpcError("usage", `${out ?? file} is not a file. Give --out the name of a file to write.`, EXIT.usage);
  }
  writeWhole(file, content);
  const lines = [
    `Wrote the report of run ${run.id} to`,
    `  ${out ?? relative(process.cwd(), file)}`,
    ...(format === "html" ? ["Open it in a browser. It holds prompts and logs, so look before you share it."] : []),
  ];
  respond(options, { value: { ...about, file }, text: plain(lines.join("\n")) });
}
