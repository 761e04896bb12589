import type { Dialect, HookInput } from "#hosts/dialect.ts";
import type { Directories } from "#policy/act.ts";
import type { Host } from "#protocol/hosts.ts";
import type { InstalledRules } from "./installed.ts";

/** One firing of a hook: what the host sent, and what is known of the project. */
export interface Firing extends HookInput {
  host: Host;
  dialect: Dialect;
  place: Directories;
  /** The project whose `.opc/runs/` keeps the hooks' own state. */
  stateRoot: string;
  hookFolder: string;
  installed: InstalledRules;
}
