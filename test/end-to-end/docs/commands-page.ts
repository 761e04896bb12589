import { readFileSync } from "node:fs";
import { Command } from "commander";
import Handlebars from "handlebars";
import { existingBuilds } from "#cli/existing-builds.ts";
import { addRuntimeCommands } from "#cli/index.ts";
import { fullProgram } from "#compiler/cli/program.ts";

const below = (command) => command.commands.flatMap((child) => [child, ...below(child)]);
const visible = (command) => command.parent.createHelp().visibleCommands(command.parent).includes(command);
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());

export function commandsPage() {
  const runtime = new Command("opc");
  addRuntimeCommands(runtime, existingBuilds("opc"));
  const inRuntime = below(runtime).map(pathOf);

  const groups = new Map();
  for (const command of fullProgram().commands.filter(visible)) {
    const title = command.helpGroup().replace(/:$/, "");
    const entries = [command, ...below(command)].map((each) => entryOf(each, !inRuntime.includes(pathOf(each))));
    groups.set(title, [...(groups.get(title) ?? []), ...entries]);
  }
  const template = readFileSync(new URL("commands.md.hbs", import.meta.url), "utf8");
  return Handlebars.compile(template, { noEscape: true })({
    groups: Array.from(groups, ([title, commands]) => ({ title, commands })),
  });
}

function entryOf(command, compiler) {
  const help = command.createHelp();
  const operands = command.usage().replace(/\[options\]|\[command\]/g, "");
  const options = help.visibleOptions(command).filter(({ long }) => !["--json", "--help"].includes(long));
  let printed = "";
  command.configureOutput({ writeOut: (text) => (printed += text) }).outputHelp();
  return {
    name: `\`${`${pathOf(command)} ${operands.trim()}`.trim()}\``,
    compiler,
    description: command.description(),
    options: options.map((option) => ({ flags: option.flags, description: help.optionDescription(option) })),
    examples: printed.match(/(?<=^ {2})opc .*/gm),
  };
}

/** Gives a command line to the real parser, with every action taken out. Throws where `opc` would refuse it. */
export function parseOnly(words) {
  const program = fullProgram().configureOutput({ writeOut: () => {} });
  for (const command of below(program)) command.action(() => {}).configureOutput({ writeOut: () => {} });
  try {
    program.parse(words, { from: "user" });
  } catch (error) {
    if (error.exitCode !== 0) throw error;
  }
}
