import type { Command } from "commander";
import type { Builds } from "#runtime/builds.ts";
import { addAuditCommand } from "./audit.ts";
import { addGraphCommand } from "./graph.ts";
import { addGuardingCommands } from "./guarding/index.ts";
import { addRunningCommands } from "./running/index.ts";
import { endStrayServices } from "./stray-services.ts";
import { addAcceptCommand } from "./teams/accept.ts";
import { addTeamCommands } from "./teams/index.ts";

/** The commands that the bundled runtime and the full `opc` share, in the order that `--help` lists them. */
export function addRuntimeCommands(program: Command, builds: Builds): void {
  program.hook("preAction", endStrayServices);
  addGraphCommand(program.commandsGroup("Writing flows:"), builds);
  addRunningCommands(program.commandsGroup("Running:"), builds);
  addGuardingCommands(program.commandsGroup("Policies:"), builds);
  addTeamCommands(program.commandsGroup("Teams:"), builds);
  addAcceptCommand(program, builds);
  addAuditCommand(program, builds);
}
