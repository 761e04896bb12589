import { type Command, Option } from "commander";
import { HOST_IDS } from "#protocol/hosts.ts";
import type { Builds } from "#runtime/builds.ts";
import { addCommand, collect, sarifOption } from "../program.ts";

const host = (description: string): Option => new Option("--host <host>", description).choices(HOST_IDS);
const run = (): Option => new Option("--run <id>", "which run (default: the only unfinished one, else the latest)");
const scenario = (): Option => new Option("--scenario <file>", "take agents' and people's answers from this file");

function withInputs(command: Command): Command {
  return command
    .option("-i, --input <key=value>", "give an input; repeat it for each input, or for each item of a list", collect)
    .option("--inputs <file>", "read inputs from a JSON or YAML file")
    .option("--var <key=value>", "set a var for this run alone", collect)
    .option("--base <ref>", "measure the change from this branch or commit");
}

function withRequest(command: Command): Command {
  return withInputs(command)
    .option("--match <text>", "pick the runbook that fits this request, in the place of a name")
    .option("--given <address=file>", "answer an agent step with a file of your own, such as a plan", collect)
    .option("--subject <name>", "claim this piece of work, in every worktree of the repository")
    .option("--without <extension>", "leave out an extension that is not required; repeat it for more", collect)
    .option("--worktree", "work in a new git worktree, on a new branch from HEAD");
}

export function addRunningCommands(program: Command, builds: Builds): void {
  withRequest(
    addCommand(program, "run [name] [text...]", "Run a flow or runbook, calling an agent CLI for each agent step", [
      'run ship "Add a --dry-run flag"',
      'run --match "Fix the bug in the parser" --host codex',
      'run ship "Add refunds" --worktree --subject PAY-123',
      "run ship -i task=Demo --scenario .opc/tests/demo.yaml",
    ]),
  )
    .addOption(host("the agent CLI to call (default: the first usable one)"))
    .addOption(scenario())
    .action(async (name, text, options) => (await import("./headless.ts")).run(builds, name, text, options));

  addCommand(program, "resume", "Go on with a run, calling an agent CLI", [
    "resume",
    "resume --host codex",
    "resume --due",
  ])
    .addOption(run())
    .addOption(
      new Option(
        "--due",
        "go on with every run whose sleep is over or whose process has gone, and do not sleep",
      ).conflicts(["run", "scenario", "now"]),
    )
    .option("--now", "call a host that was at its limit again at once")
    .addOption(host("the agent CLI to call (default: the one that it last used)"))
    .addOption(scenario())
    .action(async (options) =>
      options.due
        ? (await import("./due.ts")).resumeDue(builds, options)
        : (await import("./headless.ts")).resume(builds, options),
    );

  addStatusCommand(program, builds);

  addCommand(program, "report [run]", "Write a page about a run, or a summary for a pull request", [
    "report",
    "report 20260131-142501-k3x9a --out run.html",
    "report --format markdown",
  ])
    .addOption(run())
    .option("--out <file>", "where to write it (default: the run's folder for a page, stdout for Markdown)")
    .addOption(
      new Option("--format <format>", "what to write (default: html, or markdown for a .md file)").choices([
        "html",
        "markdown",
      ]),
    )
    .action(async (id, options) => (await import("./report.ts")).report(builds, id, options));

  addCommand(program, "decide <choice> [step]", "Answer the question or halt that a run is waiting at", [
    "decide approve",
    "decide answer -i count=2",
    'decide retry --note "The database is up again"',
    'decide skip --reason "Known flake" --at verify',
    "decide goto build",
  ])
    .addOption(run())
    .option("--at <address>", "which step, when several are waiting")
    .option("-i, --input <key=value>", "give a field of an answer; repeat it for each field or item of a list", collect)
    .option("--inputs <file>", "read the fields of an answer from a JSON or YAML file")
    .option("--note <text>", "a remark that reaches the agents")
    .addOption(new Option("--reason <text>", "why the step is skipped").conflicts("note"))
    .option("--accept-risk", "needed to skip a security gate")
    .option("--until <text>", "what closes the debt of a skip")
    .action(async (choice, step, options) => (await import("./control.ts")).decide(builds, choice, step, options));

  addCommand(program, "note <text...>", "Tell every agent that a run asks from now on", ['note "Keep the old flag"'])
    .addOption(run())
    .action(async (text, options) => (await import("./steer.ts")).note(builds, text.join(" "), options));

  addCommand(program, "pause", "Start nothing more in a run until it is resumed", ["pause"])
    .addOption(run())
    .action(async (options) => (await import("./steer.ts")).pause(builds, options));

  addCommand(program, "redo <address>", "Start a new run that keeps a run's answers up to a step", [
    'redo plan --note "Leave the schema alone" --restore',
    "redo deploy --yes",
  ])
    .addOption(run())
    .option("--note <text>", "tell the new run's agents what to do differently")
    .option("--restore", "put the files back as they were at that step, and keep a patch of what that undoes")
    .option("--yes", "let `run` steps that have run already run again")
    .action(async (address, options) => (await import("./redo/index.ts")).redo(builds, address, options));

  addCommand(program, "stop", "End a run for good, and whatever it has started", ["stop"])
    .addOption(run())
    .option("--reason <text>", "why, for the record")
    .action(async (options) => (await import("./control.ts")).stop(builds, options));

  withInputs(
    addCommand(program, "gate <name>", "Judge the files as they are now", [
      "gate verify",
      "gate code-review --base main",
      "gate secure --format sarif > secure.sarif",
      'gate verify --waive "The test server is down"',
    ]),
  )
    .addOption(host("the agent CLI for its reviewers (default: the first usable one)"))
    .addOption(sarifOption())
    .addOption(
      new Option("--waive <reason>", "stand in for a pass on these files, on the record").conflicts([
        "input",
        "inputs",
        "var",
        "base",
        "host",
        "format",
      ]),
    )
    .option("--accept-risk", "needed to waive a security gate")
    .option("--until <text>", "what closes the debt of a waiver")
    .action(async (name, options) => (await import("./gate.ts")).gate(builds, name, options));

  addCommand(program, "match <text...>", "Score the runbooks against a request", [
    'match "Fix the bug in the parser"',
  ]).action(async (text, options) => (await import("./match.ts")).match(builds, text.join(" "), options));

  const ownHost = (): Option => host("the host of this chat (default: found from the environment)");
  withRequest(
    addCommand(program, "start [name] [text...]", "In a chat: start a run, and print the work for subagents", [
      'start ship "Add a --dry-run flag"',
      "start --gate code-review",
    ]),
  )
    .addOption(
      new Option("--gate <name>", "judge the files by a gate, with subagents as its reviewers").conflicts([
        "match",
        "subject",
        "worktree",
        "without",
        "given",
      ]),
    )
    .addOption(ownHost())
    .action(async (name, text, options) => (await import("./chat.ts")).start(builds, name, text, options));

  addCommand(program, "next", "In a chat: go on with a run, and print the work that is left", ["next", "next --wait"])
    .addOption(run())
    .option("--wait", "if the run sleeps, stay until it has work again")
    .addOption(ownHost())
    .action(async (options) => (await import("./chat.ts")).next(builds, options));

  addCommand(
    program,
    "submit <ticket> [file]",
    "In a chat: record a subagent's answer, from a file or stdin, and go on",
    ["submit build@1 answer.json"],
  )
    .addOption(run())
    .action(async (ticket, file, options) => (await import("./chat.ts")).submit(builds, ticket, file, options));
}

function addStatusCommand(program: Command, builds: Pick<Builds, "program">): void {
  addCommand(program, "status", "Show where a run stands", ["status", "status --watch", "status --all"])
    .addOption(run().conflicts("all"))
    .option("--all", "list every run")
    .addOption(new Option("--watch", "follow it until it is over, whatever is driving it").conflicts("all"))
    .action(async (options) => (await import("./status.ts")).status(builds, options));
}
