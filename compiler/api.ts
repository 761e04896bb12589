/** All that the package exports. Its types name nothing else of opc's, so that one declaration file holds them. */
import { resolve } from "node:path";
import { isBuild } from "./store/build.ts";
import { compileBuild } from "./store/compile-build.ts";

/** A mistake in the sources, or a warning. Lines and columns count from 1. */
export interface Diagnostic {
  code: string;
  severity: "error" | "warning";
  /** From the project root, with `/`. Files of the built-in library start with `library:`. */
  file: string;
  line: number;
  column: number;
  message: string;
  hint?: string;
}

export interface BuiltFile {
  /** From `.opc/dist/`, with `/`. `hosts/ID/PATH` is what `opc install ID` puts at PATH. */
  path: string;
  content: string;
  executable: boolean;
}

export interface Compilation {
  diagnostics: Diagnostic[];
  /** What `opc build` would write. Empty when there is an error. */
  files: BuiltFile[];
}

/** Compiles the `.opc/` folder in `root`. It writes nothing, and a mistake in the sources is a diagnostic. */
export async function compile(root: string): Promise<Compilation> {
  const build = await compileBuild(resolve(root));
  const files = isBuild(build) ? build.files : [];
  return {
    diagnostics: build.diagnostics,
    files: files.map(({ path, content, executable = false }) => ({ path, content, executable })),
  };
}
