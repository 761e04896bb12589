/** The commands of a fleet. They are in the package only, and each loads its code only when it runs. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { addCommand, collect } from "#cli/program.ts";
import { HOST_IDS } from "#protocol/hosts.ts";
import { findFleetRun } from "./find-run.ts";

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
  };
}

const host = (): Option =>
  new Option("--host <host>", "the agent CLI to call (default: the first usable one)").choices(HOST_IDS);
const slots = (): Option =>
  new Option("--slots <count>", "how many runs a worker works on at once").argParser(wholeNumber(64)).default(1);

export function addFleetCommands(program: Command): void {
  program.hook("preAction", (_, command) => (command.parent === program ? findFleetRun(command) : undefined));

  addCommand(program, "push", "Hand a run, with its files, to the state remote", ["push"])
    .option("--run <id>", "which run (default: the only unfinished one, else the latest)")
    .action(async (options) => (await import("./move.ts")).push(options));

  addCommand(program, "pull <run>", "Take a run from the state remote into this clone", [
    "pull 20260131-142501-k3x9a",
  ]).action(async (id, options) => (await import("./move.ts")).pull(id, options));

  const fleet = addCommand(program, "fleet", "Queue runs for workers on any number of machines", [
    "fleet dev",
    "fleet status",
  ]);
  // Commander gives an option that both levels have to the outer one.
  fleet.hook("preAction", (_, command) => void command.setOptionValue("json", fleet.opts().json));
  fleet.usage("[command]");

  addCommand(fleet, "dev", "Start a server, a state remote and workers on this machine", ["fleet dev --workers 4"])
    .addOption(new Option("--workers <count>", "how many workers").argParser(wholeNumber(64)).default(2))
    .addOption(slots())
    .addOption(host())
    .action(async (options) => (await import("./serve.ts")).dev(options));

  addCommand(fleet, "worker", "Work on the fleet's runs until it is sent SIGTERM", ["fleet worker --slots 4"])
    .addOption(slots())
    .addOption(host())
    .action(async (options) => (await import("./serve.ts")).worker(options));

  addCommand(fleet, "submit <flow> [text...]", "Queue a run, or one for each line of a file", [
    'fleet submit ship "Add refunds" --subject PAY-123',
    "fleet submit migrate --each packages.jsonl --batch esm",
  ])
    .option("-i, --input <key=value>", "give an input; repeat it for each input, or for each item of a list", collect)
    .option("--inputs <file>", "read inputs from a JSON or YAML file")
    .option("--var <key=value>", "set a var for these runs alone", collect)
    .addOption(new Option("--each <file>", "queue a run for each line of a JSON Lines file").conflicts("subject"))
    .option("--subject <key>", "claim this piece of work; one run at a time may have it")
    .option("--after <key>", "start once the run with this subject is done; repeat it for more", collect)
    .option("--batch <name>", "a name for these runs together (default: that of the --each file)")
    .option("--ref <ref>", "the pushed branch, tag or commit to start from (default: HEAD)")
    .option("--scenario <file>", "take the agents' answers from this file")
    .action(async (flow, text, options) => (await import("./submit.ts")).submit(flow, text, options));

  addCommand(fleet, "status", "List the fleet's runs", ["fleet status", "fleet status --batch esm --waiting"])
    .option("--batch <name>", "only the runs of this batch")
    .option("--waiting", "only the runs that wait for a person")
    .action(async (options) => (await import("./status.ts")).status(options));

  addCommand(fleet, "retry", "Retry a batch's halted runs, and queue its failed ones again", [
    "fleet retry --batch esm",
  ])
    .requiredOption("--batch <name>", "which batch")
    .action(async (options) => (await import("./control.ts")).retry(options));

  addCommand(fleet, "stop", "End a batch's runs for good", ["fleet stop --batch esm"])
    .requiredOption("--batch <name>", "which batch")
    .option("--reason <text>", "why, for the record")
    .action(async (options) => (await import("./control.ts")).stop(options));

  addCommand(fleet, "pause", "Start no run, agent or `run` step until the fleet is resumed", ["fleet pause"]).action(
    async (options) => (await import("./control.ts")).setPaused(true, options),
  );

  addCommand(fleet, "resume", "End a pause of the fleet", ["fleet resume"]).action(async (options) =>
    (await import("./control.ts")).setPaused(false, options),
  );

  addCommand(fleet, "apply", "Make the fleet's caps and schedules match opc.yaml", ["fleet apply"]).action(
    async (options) => (await import("./control.ts")).apply(options),
  );
}
