import type { Command } from "commander";
import { addAuditCommand } from "./audit.ts";
import type { Builds } from "./builds.ts";
import { addGraphCommand } from "./graph.ts";
import { addGuardingCommands } from "./guarding/index.ts";
import { addRunningCommands } from "./running/index.ts";
import { addTeamCommands } from "./teams/index.ts";

/** Each entry adds one group of commands, in the order that `--help` lists them. */
const GROUPS: ((program: Command, builds: Builds) => void)[] = [
  addGraphCommand,
  addRunningCommands,
  addGuardingCommands,
  addTeamCommands,
  addAuditCommand,
];

/** The commands that the bundled runtime and the full `opc` share. */
export function addRuntimeCommands(program: Command, builds: Builds): void {
  for (const addGroup of GROUPS) addGroup(program, builds);
}
