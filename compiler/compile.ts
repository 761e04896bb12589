/** The phases of a build, in order. Nothing here writes a file. */
import type { Manifest } from "#protocol/manifest.ts";
import type { Memory } from "./check/expressions/types/index.ts";
import { check } from "./check/index.ts";
import { type Diagnostic, hasErrors, inOrder } from "./diagnostics/diagnostic.ts";
import type { OutputFile } from "./emit/files.ts";
import { Sources } from "./load/sources.ts";
import { type ResolveOptions, resolve } from "./resolve/index.ts";
import type { Project } from "./resolve/model.ts";

interface CompileOptions extends ResolveOptions {
  /** For one who checks the same project again and again. */
  memory?: Memory;
}

export interface Analysis {
  /** It has gaps where there are errors, and is missing when the settings or a pack cannot be read. */
  project?: Project;
  diagnostics: Diagnostic[];
  sources: Sources;
}

interface Compilation extends Analysis {
  /** These two are present exactly when there is no error. */
  files?: OutputFile[];
  manifest?: Manifest;
}

export async function analyse(root: string, options: CompileOptions, sources: Sources): Promise<Analysis> {
  const { project, diagnostics } = resolve(root, sources, options);
  return {
    project,
    diagnostics: inOrder([...diagnostics, ...(project ? await check(project, options.memory) : [])]),
    sources,
  };
}

export async function compile(
  root: string,
  options: CompileOptions = {},
  sources = new Sources(),
): Promise<Compilation> {
  const analysis = await analyse(root, options, sources);
  if (!analysis.project || hasErrors(analysis.diagnostics)) return analysis;
  const { emit } = await import("./emit/index.ts");
  const { files, manifest, diagnostics } = emit(analysis.project);
  const all = { ...analysis, diagnostics: inOrder([...analysis.diagnostics, ...diagnostics]) };
  return hasErrors(diagnostics) ? all : { ...all, files, manifest };
}
