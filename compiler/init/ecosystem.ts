/** What `opc init` asks of each kind of project. */
import type { Folder } from "./folder.ts";

export const CHECKS = ["test", "lint", "typecheck", "format_check"] as const;
export type CheckName = (typeof CHECKS)[number];

/** The vars that init fills. */
export const VARS = [...CHECKS, "setup"] as const;
export type VarName = (typeof VARS)[number];
export type Commands = Partial<Record<VarName, string>>;

export interface Found {
  /** As it is shown: "pnpm", "Python". */
  kind: string;
  commands: Commands;
  /** What was passed over or could not be worked out, in sentences. */
  notes?: string[];
  /** Said only if no Make target takes the place of that command. */
  caveats?: Partial<Record<CheckName, string>>;
  /** The checks that run one of the project's own scripts, as against what the language usually has. */
  scripted?: CheckName[];
  /** Nothing showed that there are tests, so the test command is used only if the project has no other. */
  guessedTest?: boolean;
  /** What starts a program in the project's environment, such as `uv run `. */
  runner?: string;
}

export interface Ecosystem {
  /** Its programs. A Make target that runs one of them checks this part of the project. */
  programs: RegExp;
  /** Undefined if the folder is not a project of this kind. */
  recognise(folder: Folder): Found | undefined;
}
