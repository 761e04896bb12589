import type { Command } from "commander";
import { addRuntimeCommands } from "#cli/index.ts";
import { createProgram } from "#cli/program.ts";
import { readPackageFile } from "../package-files.ts";
import { compilingBuilds } from "../store/compiling-builds.ts";
import { addAuthoringCommands, addBoardCommand, addInstallCommands } from "./commands.ts";
import { addFleetCommands } from "./fleet/commands.ts";

/** Every command of `opc`: the compiler's own, and those of the runtime. */
export function fullProgram(): Command {
  const program = createProgram("opc")
    .version(JSON.parse(readPackageFile("package.json")).version)
    .addHelpText("after", '\nExamples:\n  opc init\n  opc run ship "Add a --dry-run flag"\n  opc help run');

  addAuthoringCommands(program.commandsGroup("Writing flows:"));
  addInstallCommands(program.commandsGroup("Installing into hosts, git and CI:"));
  addRuntimeCommands(program, compilingBuilds());
  addBoardCommand(program.commandsGroup("Running:"));
  addFleetCommands(program.commandsGroup("Other machines:"));
  return program;
}
