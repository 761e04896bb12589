import type { Dialect, Payload } from "#hosts/dialects.ts";
import type { Directories } from "#policy/act.ts";
import type { Host } from "#protocol/hosts.ts";
import type { InstalledRules } from "./installed.ts";

/** One firing of a hook. */
export interface Firing {
  host: Host;
  dialect: Dialect;
  payload: Payload;
  chat: string;
  place: Directories;
  /** The project whose `.opc/runs/` keeps the hooks' own state. */
  stateRoot: string;
  installed: InstalledRules;
}
