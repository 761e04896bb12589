import { ALL_HOSTS } from "#protocol/hosts.ts";
import { ACCEPTED_FOLDER, DEBT_FOLDER, DIST_FOLDER, RUNS_FOLDER } from "#system/project.ts";
import { installedFiles } from "./installed-files.ts";

export const SNAPSHOTS_FOLDER = `${RUNS_FOLDER}/.snapshots`;
export const EVIDENCE_FOLDER = `${RUNS_FOLDER}/.evidence`;

/** The folders that hold opc's own files, among others. */
export const SHARED_FOLDERS = [".opc", ...ALL_HOSTS.map(({ folder }) => folder)];

/** All that is in these is opc's. */
const OWN_FOLDERS = [
  DIST_FOLDER,
  RUNS_FOLDER,
  DEBT_FOLDER,
  ACCEPTED_FOLDER,
  ...ALL_HOSTS.map(({ hookFolder }) => hookFolder),
];
const HOST_FOLDERS = ALL_HOSTS.map(({ folder }) => `${folder}/`);

/** Tells whether opc itself writes a path of the project. No snapshot holds such a file, so none is part of a change. */
export function ownFileTest(root: string): (path: string) => boolean {
  let installed: Set<string> | undefined;
  return (path) => {
    if (OWN_FOLDERS.some((folder) => path.startsWith(`${folder}/`))) return true;
    if (!HOST_FOLDERS.some((folder) => path.startsWith(folder))) return false;
    installed ??= installedFiles(root);
    return installed.has(path);
  };
}

/** The same files, as git's ignore rules say it. */
export function ownIgnoreRules(root: string): string[] {
  return [...OWN_FOLDERS, ...installedFiles(root)].map((path) => `**/${path}`);
}
