import type { Reply } from "#cli/program.ts";
import type { Json } from "#protocol/json.ts";
import { count } from "#system/amounts.ts";
import { indentedTable } from "#system/columns.ts";
import { EXIT } from "#system/errors.ts";
import { paint, plain } from "#system/terminal.ts";
import { findScenarios, TESTS_FOLDER } from "../scenarios/find.ts";
import { type Failure, runTests, type ScenarioResult, type TestResults } from "../scenarios/run-tests.ts";

const NOTHING_TO_PLAY = `There is no scenario in ${TESTS_FOLDER}/. Add a YAML file there with \`flow\`, \`answers\` and \`expect\`.`;

export async function test(root: string, names: string[]): Promise<Reply> {
  const { scenarios, routes } = await runTests(root, findScenarios(root, names));
  const failed = scenarios.filter(({ passed }) => !passed).length;
  const passed = scenarios.length - failed;

  const totals =
    failed === 0 ? paint("green", `${passed} passed`) : `${paint("red", `${failed} failed`)}, ${passed} passed`;
  const sections = [
    scenarios.map(describeScenario).join("\n"),
    // A few chosen scenarios say nothing about what all of them cover.
    names.length === 0 ? describeRoutes(routes) : "",
    scenarios.length === 0 ? NOTHING_TO_PLAY : `${totals}.`,
  ];
  const text = sections.filter(Boolean).join("\n\n");
  return { value: { passed, failed, scenarios, routes }, text, exit: failed === 0 ? EXIT.ok : EXIT.failed };
}

function describeScenario({ name, passed, failures }: ScenarioResult): string {
  const title = `${passed ? paint("green", "pass") : paint("red", "FAIL")}  ${plain(name)}`;
  return [title, ...failures.map(describeFailure)].join("\n");
}

function describeFailure({ file, line, column, message, expected, actual }: Failure): string {
  const lines = [`${file}:${line}:${column} ${message}`];
  if (expected !== undefined) lines.push(`  expected: ${show(expected)}`, `  actual:   ${show(actual ?? null)}`);
  return plain(lines.join("\n")).replace(/^(?=.)/gm, " ".repeat(6));
}

/** Prompts are long and have many lines, so they are shown as they read and not as JSON. */
function show(value: Json): string {
  const texts = Array.isArray(value) ? value : [value];
  if (!texts.some((text) => typeof text === "string" && text.includes("\n"))) return JSON.stringify(value);
  return texts.map((text) => `\n${String(text).trimEnd().replace(/^/gm, "    | ")}`).join("\n");
}

function describeRoutes({ total, untaken }: TestResults["routes"]): string {
  if (total === 0) return "";
  const taken = `Scenarios took ${total - untaken.length} of ${count(total, "route")}.`;
  const rows = untaken.map(({ flow, step, route, to }) => [flow, step, `${route} -> ${to}`].map(plain));
  return untaken.length === 0 ? taken : `${taken} None took:\n${indentedTable(rows)}`;
}
