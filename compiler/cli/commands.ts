/** The commands that need the compiler. Each loads its code only when it runs. */
import { type Command, Option } from "commander";
import { addCommand, collect, respond, sarifOption } from "#cli/program.ts";
import { HOST_IDS } from "#protocol/hosts.ts";
import { findRoot, requireRoot } from "#system/project.ts";
import type { EvalOptions } from "./eval.ts";
import type { PageOptions } from "./page.ts";
import type { UiOptions } from "./ui.ts";

interface Options {
  json?: boolean;
  format?: "text" | "sarif";
  check?: boolean;
  dryRun?: boolean;
  base?: string;
}

export function addAuthoringCommands(program: Command): void {
  addCommand(program, "init", "Set up .opc/ with this project's own test and lint commands", ["init"]).action(
    async (options: Options) => respond(options, await (await import("./init.ts")).init(process.cwd())),
  );

  addCommand(program, "check", "Report every mistake in the sources, and change nothing", [
    "check",
    "check --format sarif > opc.sarif",
  ])
    .addOption(sarifOption())
    .action(async (options: Options) => {
      respond(options, await (await import("./build/command.ts")).check(requireRoot(), options.format));
    });

  addCommand(program, "build", "Compile the sources to .opc/dist/, and refresh what is installed", [
    "build",
    "build --check",
  ])
    .option("--check", "change nothing, and fail if built or installed files are stale")
    .action(async (options: Options) => {
      const { build, checkBuild } = await import("./build/command.ts");
      respond(options, await (options.check ? checkBuild : build)(requireRoot()));
    });

  addCommand(program, "test [name...]", "Play the scenarios in .opc/tests/, without a model", [
    "test",
    "test fixes-a-finding",
  ]).action(async (names: string[], options: Options) => {
    respond(options, await (await import("./test.ts")).test(requireRoot(), names));
  });

  addCommand(program, "eval [name...]", "Try reviewers on the cases in .opc/evals/, with a real model", [
    "eval",
    "eval code-review --dry-run",
    "eval --report",
  ])
    .addOption(new Option("--host <host>", "the agent CLI to call (default: the first usable one)").choices(HOST_IDS))
    .option("--dry-run", "check the cases and count the paid calls, but make none")
    .addOption(
      new Option("--report", "show the last complete batch and its drift, offline").conflicts(["host", "dryRun"]),
    )
    .action(async (names: string[], options: EvalOptions) => {
      respond(options, await (await import("./eval.ts")).evaluate(requireRoot(), names, options));
    });

  addCommand(program, "page <address...>", "Use a page on this machine in a browser, and measure it", [
    "page http://127.0.0.1:3000/ --follow 5",
    'page index.html --do "type Name=Tea" --do "click Add"',
  ])
    .option("--widths <list>", "the widths to measure at (default: 320,768,1024,1440)")
    .option("--do <action>", '"click LABEL", "type LABEL=TEXT", "press KEY" or "reload"; may be repeated', collect)
    .option("--follow <count>", "measure this many linked pages too")
    .option("--screenshots <folder>", "save a picture of each page at each width")
    .option("--exit-zero", "exit with 0 whatever is found")
    .action(async (addresses: string[], options: PageOptions) => {
      respond(options, await (await import("./page.ts")).page(addresses, options));
    });

  addCommand(program, "list [kind]", "List the flows, roles, gates, policies and runbooks on offer", [
    "list",
    "list roles",
  ]).action(async (kind: string | undefined, options: Options) => {
    respond(options, (await import("./items.ts")).list(findRoot(), kind));
  });

  addCommand(program, "eject <kind> <name>", "Copy an item of the library or a pack into .opc/", [
    "eject flow review",
  ]).action(async (kind: string, name: string, options: Options) => {
    respond(options, (await import("./items.ts")).eject(requireRoot(), kind, name));
  });

  addCommand(program, "lsp", "Serve diagnostics, completion and renaming to an editor", ["lsp --stdio"])
    .option("--stdio", "talk on stdin and stdout, which is the only way")
    // VS Code adds this, and the protocol's library reads it.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async () => (await import("./lsp.ts")).lsp());
}

export function addInstallCommands(program: Command): void {
  const dryRun = ["--dry-run", "show what would change, and change nothing"] as const;

  addCommand(
    program,
    "install [target...]",
    "Add the hooks, agents and skill to each host, or the gates to git or github",
    ["install", "install claude codex --dry-run", "install git github"],
  )
    .option(...dryRun)
    .action(async (names: string[], options: Options) => {
      respond(options, await (await import("./install.ts")).install(requireRoot(), names, options));
    });

  addCommand(program, "uninstall [target...]", "Take out what install added, and nothing else", [
    "uninstall",
    "uninstall cursor",
  ])
    .option(...dryRun)
    .action(async (names: string[], options: Options) => {
      respond(options, await (await import("./install.ts")).uninstall(names, options));
    });

  addCommand(program, "doctor [target...]", "Check each host and install, and send each installed hook a sample", [
    "doctor",
    "doctor codex",
  ]).action(async (names: string[], options: Options) => {
    respond(options, await (await import("./doctor.ts")).doctor(requireRoot(), names));
  });

  addCommand(program, "ci", "In CI: run the required gates, and scan each commit for credentials", [
    "ci --base origin/main",
  ])
    .option("--base <ref>", "judge how the files differ from this branch or commit")
    .action(async (options: Options) => respond(options, await (await import("./ci.ts")).ci(requireRoot(), options)));
}

export function addBoardCommand(program: Command): void {
  addCommand(program, "ui", "Serve a live page of the runs, where you can answer and steer them", [
    "ui",
    "ui --no-open --port 4100",
  ])
    .option("--no-open", "only print the address, and open no browser")
    .option("--port <port>", "listen on this port of 127.0.0.1")
    .action(async (options: UiOptions) => (await import("./ui.ts")).ui(options));
}
