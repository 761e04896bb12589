import { HOST_IDS, HOSTS, type HostId } from "#protocol/hosts.ts";
import { Folder } from "./folder.ts";

const DEFAULT_HOST: HostId = "claude";

/** The hosts whose files are in the project. */
export function hostsInUse(root: string): HostId[] {
  const folder = new Folder(root);
  const used = HOST_IDS.filter((id) => folder.has(...HOSTS[id].signsOfUse));
  return used.length > 0 ? used : [DEFAULT_HOST];
}
