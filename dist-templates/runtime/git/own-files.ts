import { HOST_IDS } from "../../protocol/hosts.ts";
import { RUNS_FOLDER } from "../project.ts";

export const SNAPSHOTS_FOLDER = `${RUNS_FOLDER}/.snapshots`;
export const EVIDENCE_FOLDER = `${RUNS_FOLDER}/.evidence`;
/** Agents work in these, so they must be able to write here. */
export const TREES_FOLDER = `${RUNS_FOLDER}/.trees`;

/** The folders that hold opc's own files, among others. */
export const SHARED_FOLDERS = [".opc", ".agents", ...HOST_IDS.map((host) => `.${host}`)];

const STATE = /^\.opc\/(dist\/|runs\/|debt\.[^/]+$)/;
const INSTALLED = new RegExp(`^\\.(agents|${HOST_IDS.join("|")})/([^/]+/)?opc([-.][^/]*)?(/|$)`);

/** Whether opc itself writes this path of a project. No snapshot holds such a file, so none is part of a change. */
export function isOwnFile(path: string): boolean {
  return STATE.test(path) || INSTALLED.test(path);
}
