import type { Command } from "commander";
import type { Builds } from "#runtime/builds.ts";
import { addCommand } from "../program.ts";

/** Commander gives `--json` to the outer command wherever it stands, so a subcommand asks for the options of both. */
export function addTeamCommands(program: Command, builds: Builds): void {
  const debt = addCommand(program, "debt", "List the skipped steps and waived gates that are still open", [
    "debt",
    'debt close 3f9a1c20 --reason "The gate passes on main"',
  ])
    .option("--all", "list closed entries too")
    .action(async (options) => (await import("./debt.ts")).list(builds, options));
  addCommand(debt, "close <id...>", "Record that debt has been made good", [
    'debt close 3f9a1c20 --reason "The gate passes on main"',
  ])
    .requiredOption("--reason <text>", "what was done")
    .action(async (ids, _, command) => (await import("./debt.ts")).close(builds, ids, command.optsWithGlobals()));

  const claims = addCommand(
    program,
    "claims",
    "List the claimed subjects, in every worktree, and with fleet.state in every clone",
    ["claims", "claims release PAY-123"],
  ).action(async (options) => (await import("./claims.ts")).list(builds, options));
  addCommand(claims, "release <subject>", "Free a subject whose run is done, before its lease runs out", [
    "claims release PAY-123",
  ]).action(async (subject, _, command) =>
    (await import("./claims.ts")).release(builds, subject, command.optsWithGlobals()),
  );

  addCommand(program, "archive", "Move or delete old runs, and free the snapshots that nothing needs", [
    "archive",
    "archive --apply",
    "archive --delete 90 --apply",
  ])
    .option("--apply", "do it; without this, the runs are only listed")
    .option("--delete <days>", "also delete the archived runs that finished over this many days ago")
    .action(async (options) => (await import("./archive.ts")).archive(builds, options));
}
