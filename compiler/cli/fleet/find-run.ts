/** Lets the commands for one run find a fleet's runs too. A run that is here costs them nothing more. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { findRoot, RUN_ID_PATTERN, RUNS_FOLDER } from "#system/project.ts";

const COMMANDS = ["status", "report", "decide", "note", "pause", "resume", "stop"] as const;
export type RunCommand = (typeof COMMANDS)[number];

/** Before a command's action: gives it another if its run is on the state remote. */
export function findFleetRun(command: Command): Promise<void> | undefined {
  const name = COMMANDS.find((known) => known === command.name());
  const id = (name === "report" && command.args[0]) || command.opts().run;
  const root = name && new RegExp(`^${RUN_ID_PATTERN}$`).test(id ?? "") ? findRoot() : undefined;
  if (!name || root === undefined || existsSync(join(root, RUNS_FOLDER, id))) return undefined;
  return import("./run-commands.ts").then(async ({ fleetAction }) => {
    const action = await fleetAction(root, name, id);
    if (action) command.action(() => action(command.processedArgs, command.opts()));
  });
}
