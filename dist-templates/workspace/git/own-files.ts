import { ALL_HOSTS } from "#protocol/hosts.ts";
import { ACCEPTED_FOLDER, DEBT_FOLDER, DIST_FOLDER, RUNS_FOLDER } from "#system/project.ts";

export const SNAPSHOTS_FOLDER = `${RUNS_FOLDER}/.snapshots`;
export const EVIDENCE_FOLDER = `${RUNS_FOLDER}/.evidence`;

/** The folders that hold opc's own files, among others. */
export const SHARED_FOLDERS = [".opc", ...ALL_HOSTS.map(({ folder }) => folder)];

const HOOK_FOLDERS = ALL_HOSTS.map(({ hookFolder }) => hookFolder);
const AGENT_FOLDERS = ALL_HOSTS.flatMap(({ sharedFolders }) => sharedFolders);
const anyOf = (folders: string[]): string => folders.join("|").replaceAll(".", "\\.");

const STATE = /^\.opc\/(dist|runs|debt|accepted)\//;
const INSTALLED = new RegExp(`^(${anyOf(HOOK_FOLDERS)}|(${anyOf(AGENT_FOLDERS)})/opc([-.][^/]*)?)(/|$)`);

/** The same files, as git's ignore rules say it. */
export const OWN_IGNORE_RULES = [
  DIST_FOLDER,
  DEBT_FOLDER,
  ACCEPTED_FOLDER,
  ...HOOK_FOLDERS,
  ...AGENT_FOLDERS.flatMap((folder) => [`${folder}/opc`, `${folder}/opc[-.]*`]),
].map((rule) => `**/${rule}`);

/** Whether opc itself writes this path of a project. No snapshot holds such a file, so none is part of a change. */
export function isOwnFile(path: string): boolean {
  return STATE.test(path) || INSTALLED.test(path);
}
