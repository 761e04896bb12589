import type { CallBounds, Manifest } from "../../../dist-templates/protocol/manifest.ts";
import type { BuildRecord } from "../../../dist-templates/runtime/build-record.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { OutputFile } from "../../emit/files.ts";

/** What the compiler had to say, with the sources that its code frames are cut from. */
export interface Report {
  diagnostics: Diagnostic[];
  texts: ReadonlyMap<string, string>;
}

/** A whole `.opc/dist/`, held in memory so that a build in another process cannot change it under a command. */
export interface Build extends Report {
  /** The record comes last. */
  files: OutputFile[];
  manifest: Manifest;
}

/** The record's further fields, which let an unchanged build be answered without the compiler. */
export interface FullRecord extends BuildRecord {
  /** A hash of opc itself. */
  compiler: string;
  outputs: Record<string, string>;
  executables: string[];
  /** Each with the text of its line. */
  warnings: (Diagnostic & { text: string })[];
}

export function isBuild(report: Report): report is Build {
  return "files" in report;
}

export function callsOf({ workflows }: Manifest): Record<string, CallBounds> {
  return Object.fromEntries(Object.values(workflows).map(({ name, calls }) => [name, calls]));
}
