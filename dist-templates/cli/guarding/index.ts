import { Argument, type Command, Option } from "commander";
import type { Builds } from "#runtime/builds.ts";
import { addCommand, respond } from "../program.ts";

/** The commands that apply the policies without a host. */
export function addGuardingCommands(program: Command, builds: Builds): void {
  addCommand(program, "guard [command...]", "Show what the policies say to a command, without running it", [
    'guard "git push --force"',
    "guard --write .env",
  ])
    .addOption(new Option("--write <path>", "judge an edit to this file instead").conflicts(["read", "tool"]))
    .addOption(new Option("--read <path>", "judge a read of this file instead").conflicts("tool"))
    .option("--tool <name>", "judge a call to this tool instead")
    // So that a command without its quotes is told just that.
    .allowUnknownOption()
    .action(async (words, options) =>
      respond(options, await (await import("./guard.ts")).guard(builds, words, options)),
    );

  addCommand(program, "git-hook", "In one of git's hooks: apply the require and holder-only rules", [
    "git-hook pre-commit",
  ])
    .addArgument(new Argument("<hook>").choices(["pre-commit", "pre-push"]))
    .argument("[remote...]", "what git gives a pre-push hook")
    .action(async (hook, [remote], options) => {
      respond(options, await (await import("./git-hook.ts")).gitHook(builds, hook, remote));
    });
}
