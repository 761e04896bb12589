/** Finds and reads the cases in each `evals/` folder: the project's, the packs' and the library's. */
import { join } from "node:path";
import type { Verdict } from "#protocol/findings.ts";
import type { JsonObject } from "#protocol/json.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.ts";
import { loadDocument } from "../load/document.ts";
import { toJson } from "../load/node.ts";
import type { SourceRoot } from "../load/source-root.ts";
import { type FileRef, Sources, visibleNamesIn } from "../load/sources.ts";
import { Context } from "../resolve/context.ts";
import { openSourceRoots } from "../resolve/settings.ts";
import { invalidSources } from "../store/ensure.ts";

export interface EvalCase {
  name: string;
  file: string;
  kind: "gate" | "flow";
  /** The name of the gate or flow. */
  subject: string;
  /** The address of the step whose verdict counts. */
  step: string;
  inputs: JsonObject;
  before: Record<string, string>;
  change: Record<string, string | null>;
  artifacts: Record<string, string>;
  expect: Verdict[];
}

/** A file that fits `schemas/eval.schema.json`. */
interface Written
  extends Partial<Pick<EvalCase, "step" | "inputs" | "before" | "artifacts">>,
    Pick<EvalCase, "change"> {
  gate?: string;
  flow?: string;
  expect: Verdict | Verdict[];
}

interface CaseFile extends FileRef {
  name: string;
  origin: SourceRoot["origin"];
}

export function caseMistake({ file }: { file: string }, problem: string): OpcError {
  return new OpcError("invalid-case", `${file}: ${problem}`, EXIT.usage);
}

/** Without names, the project's own cases. A name also stands for every case called `NAME-...`. */
export function loadCases(root: string, names: readonly string[]): EvalCase[] {
  const files = caseFiles(root);
  const chosen =
    names.length === 0
      ? files.filter(({ origin }) => origin === "project")
      : [...new Set(names.flatMap((name) => filesCalled(name, files)))];

  const sources = new Sources();
  const diagnostics: Diagnostic[] = [];
  const documents = chosen.map((file) => loadDocument("eval", file, sources, (found) => void diagnostics.push(found)));
  if (hasErrors(diagnostics)) throw invalidSources({ diagnostics, texts: sources.texts });
  return chosen.flatMap((file, index) => {
    const document = documents[index];
    return document ? caseOf(file, toJson(document) as unknown as Written) : [];
  });
}

function caseFiles(root: string): CaseFile[] {
  const context = new Context(new Sources());
  openSourceRoots(context, root);
  const files = new Map<string, CaseFile>();
  for (const { folder, origin, label } of context.sourceRoots) {
    for (const entry of visibleNamesIn(join(folder, "evals"))) {
      const name = /^(.+)\.ya?ml$/i.exec(entry)?.[1];
      const path = join(folder, "evals", entry);
      if (name === undefined) continue;
      const file = { name, origin, path, file: label(path) };
      const other = files.get(name);
      if (!other) files.set(name, file);
      else if (origin === "project") throw caseMistake(file, `${other.file} has the same name. Rename one of them.`);
    }
  }
  return [...files.values()];
}

function filesCalled(name: string, files: CaseFile[]): CaseFile[] {
  const found = files.filter((file) => file.name === name || file.name.startsWith(`${name}-`));
  if (found.length > 0) return found;
  const known = files.map((file) => file.name);
  const groups = known.flatMap((whole) => Array.from(whole.matchAll(/-/g), ({ index }) => whole.slice(0, index)));
  const hint = didYouMean(name, [...known, ...groups]) ?? `There are: ${known.join(", ")}.`;
  throw new OpcError("unknown-name", `There is no case called "${name}" or "${name}-...". ${hint}`, EXIT.usage);
}

function caseOf(source: CaseFile, written: Written): EvalCase {
  const { gate, flow, step, inputs = {}, before = {}, change, artifacts = {}, expect } = written;
  const subject = gate ?? flow;
  const judged = gate ?? step;
  if (subject === undefined || judged === undefined || (gate !== undefined && (flow ?? step) !== undefined)) {
    throw caseMistake(source, "Say whose reviewers judge it: give either `gate`, or `flow` and `step`.");
  }
  for (const files of [before, { ...before, ...change }, artifacts]) checkPaths(source, new Set(Object.keys(files)));
  const { name, file } = source;
  const kind = gate === undefined ? "flow" : "gate";
  return { name, file, kind, subject, step: judged, inputs, before, change, artifacts, expect: [expect].flat() };
}

function checkPaths(source: CaseFile, paths: Set<string>): void {
  for (const path of paths) {
    const parts = path.split(/[/\\]/);
    if (path.includes("\0") || parts.some((part) => /^(\.{0,2}|\.git)$/i.test(part))) {
      throw caseMistake(source, `"${path}" is not a plain path inside the project. Write one such as src/app.js.`);
    }
    const clash = parts.map((_, end) => parts.slice(0, end).join("/")).find((folder) => paths.has(folder));
    if (clash) throw caseMistake(source, `"${clash}" is both a file and the folder of "${path}". Rename one of them.`);
  }
}
