/** What `opc check` would say of a project as the editor has it, by file. */
import { join } from "node:path";
import { type Analysis, analyse, compile } from "../compile.ts";
import { checkLeftOut, emptyVar } from "../diagnostics/catalogue/inserts.ts";
import { unmatchedGlob } from "../diagnostics/catalogue/paths.ts";
import { type Diagnostic, hasErrors, inLibrary } from "../diagnostics/diagnostic.ts";
import { loadDocument } from "../load/document.ts";
import { librarySourceRoot } from "../load/source-root.ts";
import { unmatchedGlobs } from "../store/unmatched-globs.ts";
import { type EditedProject, identify, including } from "./edited-project.ts";
import { isSameFile } from "./files.ts";

export interface Problem {
  diagnostic: Diagnostic;
  /** Of the file that it stands in. */
  path: string;
  /** Where to show one of the library's, whose cause is in the project's settings. */
  shownIn?: string;
}

/** For each project, the globs that matched no file when git was last asked. */
const unmatched = new WeakMap<EditedProject, Set<string>>();

/** With `thorough`, it also builds the scripts and lists the project's files, which is too slow for each keystroke. */
export async function diagnose(project: EditedProject, thorough: boolean): Promise<Problem[]> {
  if (project.isPack && project.root === librarySourceRoot().folder) return [];
  const analysis = await (thorough ? compile : analyse)(project.root, { memory: project.memory }, project.sources());
  project.lastRead = analysis.sources;
  const diagnostics = [...analysis.diagnostics, ...(await globWarnings(project, analysis, thorough))];
  const settings = [...analysis.sources.paths].find(([file]) => /^\.opc\/opc\.ya?ml$/.test(file))?.[1];
  const problems = diagnostics.map((diagnostic) => ({
    diagnostic,
    path: project.pathOf(diagnostic, analysis.sources),
    shownIn: inLibrary(diagnostic.file) ? (settings ?? join(project.root, ".opc/opc.yaml")) : undefined,
  }));
  return [...problems, ...(await outsideTheBuild(project, analysis))];
}

async function globWarnings(project: EditedProject, analysis: Analysis, thorough: boolean): Promise<Diagnostic[]> {
  const { globs } = analysis.sources;
  if (thorough) {
    const warnings = await unmatchedGlobs(project.root, globs);
    const warned = globs.filter(({ span }) =>
      warnings.some(({ file, line, column }) => file === span.file && line === span.line && column === span.column),
    );
    unmatched.set(project, new Set(warned.map(({ value }) => value)));
  }
  if (hasErrors(analysis.diagnostics)) return [];
  const known = unmatched.get(project);
  return globs.filter(({ value }) => known?.has(value)).map(({ value, span }) => unmatchedGlob(span, { glob: value }));
}

/** Of the open files that `opc check` does not read: scenarios, eval cases, and what the project leaves unused in a pack. */
async function outsideTheBuild(project: EditedProject, { sources }: Analysis): Promise<Problem[]> {
  const read = [...sources.paths.values()];
  const unread = project.files.held.filter(({ path }) => !read.some((other) => isSameFile(other, path)));
  if (unread.length === 0) return [];
  const names = project.names();
  const files = unread.map(({ path }) => ({ path, ...identify(path, names) }));

  const problems: Problem[] = [];
  for (const { path, kind } of files) {
    if (kind !== "scenario" && kind !== "eval") continue;
    loadDocument(kind, { file: path, path }, names.sources, (diagnostic) => void problems.push({ diagnostic, path }));
  }
  const items = files.flatMap(({ item }) => (item?.sourceRoot.origin === "pack" ? [item] : []));
  if (items.length === 0) return problems;
  const wider = await analyse(project.root, including(items), project.sources());
  for (const diagnostic of wider.diagnostics) {
    const item = items.find(({ file }) => file === diagnostic.file);
    // Filling in a var is up to a project that uses the item.
    const lacksVar = diagnostic.code === emptyVar.code || diagnostic.code === checkLeftOut.code;
    if (item && !lacksVar) problems.push({ diagnostic, path: item.path });
  }
  return problems;
}
