import type { Host } from "../../protocol/hosts.ts";
import type { Place } from "../../protocol/policy/act.ts";
import type { Dialect, Payload } from "./dialects.ts";
import type { InstalledRules } from "./installed.ts";

/** One firing of a hook. */
export interface Firing {
  host: Host;
  dialect: Dialect;
  payload: Payload;
  chat: string;
  place: Place;
  /** The project whose `.opc/runs/` keeps the hooks' own state. */
  stateRoot: string;
  installed: InstalledRules;
}
