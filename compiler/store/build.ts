import type { CallBounds, Manifest, Workflow } from "#protocol/manifest.ts";
import type { Built } from "#runtime/builds.ts";
import type { BuildRecord } from "#system/build-record.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { OutputFile } from "../emit/files.ts";

/** What the compiler had to say, with the sources that its code frames are cut from. */
export interface Diagnosed {
  diagnostics: Diagnostic[];
  texts: ReadonlyMap<string, string>;
}

/** A whole `.opc/dist/`, held in memory so that a build in another process cannot change it under a command. */
export interface Build extends Diagnosed {
  /** The record comes last. */
  files: OutputFile[];
  manifest: Manifest;
}

/** The record's further fields, which let an unchanged build be answered without the compiler. */
export interface FullRecord extends BuildRecord {
  /** A hash of opc itself. */
  compiler: string;
  executables: string[];
  /** The outputs that git ignores. */
  local: string[];
  /** Each with the text of its line. */
  warnings: (Diagnostic & { text: string })[];
}

export function isBuild(report: Diagnosed): report is Build {
  return "files" in report;
}

export function callsOf({ workflows }: Manifest): Record<string, CallBounds> {
  return Object.fromEntries(Object.values(workflows).map(({ name, calls }) => [name, calls]));
}

export function scriptOf<T extends Workflow>(
  { manifest, files }: Pick<Build, "files" | "manifest">,
  among: (manifest: Manifest) => Record<string, T>,
  name: string,
): Built<T> {
  const workflow = among(manifest)[name];
  const source = files.find(({ path }) => path === workflow?.script)?.content;
  if (!workflow || source === undefined) throw new Error(`"${name}" was compiled, but is not in the build.`);
  return { workflow, source };
}
