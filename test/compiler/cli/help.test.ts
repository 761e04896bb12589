import { expect, test } from "vitest";
import { fullProgram } from "#compiler/cli/program.ts";
import { valuedFlagsOf } from "#policy/shell/arguments.ts";

const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];
const [program, ...commands] = withSubcommands(fullProgram());

function helpOf(command) {
  let text = "";
  command.configureOutput({ writeOut: (part) => (text += part), getOutHelpWidth: () => 80 }).outputHelp();
  return text;
}

test.each(commands.map((command) => [command.name(), command]))("%s has --json and an example", (name, command) => {
  expect(helpOf(command)).toMatch(new RegExp(`--json[\\s\\S]*\\nExamples?:\\n  opc (\\w+ )?${name}\\b`));
});

// Otherwise `opc ui --port -h --port 1` would pass for a call for help, which no rule asks about.
test("the guard knows each option that takes a value", () => {
  const flags = commands.flatMap(({ options }) =>
    options.flatMap(({ required, short, long }) => (required ? [short ?? [], long].flat() : [])),
  );

  expect([...new Set(flags)].filter((flag) => !valuedFlagsOf("opc").has(flag)).join(" ")).toBe("");
});

test("the list of commands has examples, and fits 80 columns", () => {
  const help = helpOf(program);

  expect(help).toContain("Examples:\n  opc init");
  expect(help.split("\n").filter((line) => line.length > 80)).toEqual([]);
});
