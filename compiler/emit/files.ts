/** Files under it are not written to `.opc/dist/`: `hosts/ID/PATH` is what installing for that host puts at PATH. */
export const HOSTS_PREFIX = "hosts/";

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
