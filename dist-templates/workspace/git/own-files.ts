import { HOST_IDS } from "#protocol/hosts.ts";
import { DEBT_FOLDER, DIST_FOLDER, RUNS_FOLDER } from "#system/project.ts";

export const SNAPSHOTS_FOLDER = `${RUNS_FOLDER}/.snapshots`;
export const EVIDENCE_FOLDER = `${RUNS_FOLDER}/.evidence`;

const HOST_FOLDERS = HOST_IDS.map((host) => `.${host}`);
/** The folders that hold opc's own files, among others. */
export const SHARED_FOLDERS = [".opc", ...HOST_FOLDERS];

const STATE = /^\.opc\/(dist|runs|debt)\//;
const INSTALLED = new RegExp(`^\\.(${HOST_IDS.join("|")})/([^/]+/)?opc([-.][^/]*)?(/|$)`);

/** The same files, as git's ignore rules say it. */
export const OWN_IGNORE_RULES = [
  DIST_FOLDER,
  DEBT_FOLDER,
  ...HOST_FOLDERS.flatMap((folder) => ["opc", "*/opc", "*/opc[-.]*"].map((name) => `${folder}/${name}`)),
].map((rule) => `**/${rule}`);

/** Whether opc itself writes this path of a project. No snapshot holds such a file, so none is part of a change. */
export function isOwnFile(path: string): boolean {
  return STATE.test(path) || INSTALLED.test(path);
}
