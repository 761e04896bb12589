import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { EXIT, OpcError } from "./errors.ts";
import { writeWhole } from "./files.ts";

export const DIST_FOLDER = ".opc/dist";
export const RUNS_FOLDER = ".opc/runs";
export const RUN_ID_PATTERN = String.raw`\d{8}-\d{6}-[0-9a-z]+`;
/** Locks on what runs share: the work tree, claims and the archive. */
export const SHARED_LOCKS_FOLDER = `${RUNS_FOLDER}/.locks`;
/** The folders of unfinished runs that `opc push` has handed on. */
export const PUSHED_FOLDER = `${RUNS_FOLDER}/.pushed`;
export const DEBT_FOLDER = ".opc/debt";
export const ACCEPTED_FOLDER = ".opc/accepted";
/** How the bundled runtime is started from a project's root. */
export const BUNDLED_PROGRAM = `node ${DIST_FOLDER}/opc.mjs`;

/** Whether the path holds a person's decision, which is committed with the work but is no part of the change. */
export function isDecisionRecord(path: string): boolean {
  return [DEBT_FOLDER, ACCEPTED_FOLDER].some((folder) => path.startsWith(`${folder}/`));
}

/** The nearest folder, from `start` upwards, that holds `.opc/`. */
export function findRoot(start: string = process.cwd()): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (holdsProject(folder)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** OPC, the skill that opc grew from, keeps its sessions and runbooks in `~/.opc/`. */
function holdsProject(folder: string): boolean {
  const has = (name: string): boolean => existsSync(join(folder, ".opc", name));
  return has("") && (has("opc.yaml") || has("opc.yml") || folder !== resolve(homedir()));
}

export function requireRoot(): string {
  const root = findRoot();
  if (root) return root;
  const message = "There is no .opc/ folder here or above. Run `opc init` at the root of your project.";
  throw new OpcError("no-project", message, EXIT.usage);
}

export function prepareRunsFolder(root: string): void {
  const ignore = join(root, RUNS_FOLDER, ".gitignore");
  if (!existsSync(ignore)) writeWhole(ignore, "*\n");
}
