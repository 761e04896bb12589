import { DIST_FOLDER } from "#system/project.ts";

/** Files under it are not written to `.opc/dist/`: `hosts/ID/PATH` is what installing for that host puts at PATH. */
export const HOSTS_PREFIX = "hosts/";

/** In `.opc/dist/`, and never committed: the texts of those files, so that comparing them takes no compiling. */
export const HOSTS_CACHE = "hosts.cache";

/**
 * A host that runs workflows needs the scripts in its own folder. Installing for it adds this file to `.opc/dist/`,
 * so that they are committed only there.
 */
export const SCRIPTS_IGNORE_FILE = `${DIST_FOLDER}/workflows/.gitignore`;

export interface OutputFile {
  /** From `.opc/dist/`, with `/`. */
  path: string;
  content: string;
  executable?: boolean;
  /** git ignores it, and each clone builds its own. */
  local?: boolean;
  /** Of the content, where it is known already. */
  hash?: string;
}
