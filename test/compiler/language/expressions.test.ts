import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { runTests } from "#compiler/scenarios/run-tests.ts";
import { project } from "#support/project.ts";

const INPUTS = { task: "string", list: ["string"], size: { enum: ["small", "constructor"] } };
const flowOf = (sources) => ({
  inputs: INPUTS,
  steps: [{ run: "true" }],
  result: sources.map((source) => `\${{ ${source} }}`),
});

const ESCAPES = {
  "a global": [
    "globalThis",
    "this",
    "process.env",
    "import('fs')",
    "import.meta",
    "opc.perform",
    "agent('x')",
    "ROLES",
    "[1].map(() => arguments)",
  ],
  "a constructor or a prototype": [
    "inputs.task.constructor",
    "inputs.task.\\u0063onstructor",
    "inputs.task['constr' + 'uctor']",
    "inputs.task[`constructor`]",
    "inputs.list[inputs.task]",
    "vars[inputs.task]",
    "({ a: 1 })[inputs.task]",
    "({ ...run })[`${inputs.task}`]",
    "({ a: 1 })[inputs.task || 0]",
    "({ small: 1 })[inputs.size]",
    "inputs.list.reduce((found, key) => found[key], {})",
    "inputs.task.__proto__",
    "({ __proto__: inputs.list })",
    "inputs.list.map",
    "new inputs.task()",
    "class {}",
  ],
  "a clock or a locale": [
    "Date.now()",
    "new Date()",
    "Math.random()",
    "performance.now()",
    "inputs.task.localeCompare('a')",
  ],
  "a loop or a function to call again": [
    "inputs.list.map(() => { while (true) {} })",
    "inputs.list.map(function again() { return again() })",
    "((again) => again(again))((again) => again(again))",
    "inputs.list.map(() => () => 1)",
    "inputs.list.reduce((kept) => kept, () => 1)",
    "inputs.list.concat(() => 1)",
    "inputs.task.trim`a`",
    "await inputs.task",
  ],
  "a side effect": [
    "inputs.task = 'a'",
    "inputs.list.push('a')",
    "inputs.list.sort()",
    "delete inputs.task",
    "inputs.list.length--",
  ],
};

test.each(Object.entries(ESCAPES))(
  "an expression cannot reach %s, and each try gets one message",
  async (_, sources) => {
    const sandbox = project({ ".opc/flows/ship.yaml": flowOf(sources) }, { git: false });
    const lines = sandbox.read(".opc/flows/ship.yaml").split("\n");

    const { diagnostics } = await compile(sandbox.root);
    const refused = diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ line }) => /\{\{ (.*) \}\}/.exec(lines[line - 1])[1]);
    expect(refused.map((source) => JSON.parse(`"${source}"`))).toEqual(sources);
  },
);

test("an expression means what it does in JavaScript, with == as ===", async () => {
  const values = new Map<string, unknown>([
    ["inputs.list.filter((it) => it != 'b').map((it, at) => `${at}:${it}`).join('+')", "0:c+1:a"],
    ["[...inputs.list.toSorted(), inputs.list[0] ?? '']", ["a", "b", "c", "c"]],
    ["inputs.task.replaceAll(/\\d+/g, (found) => `<${+found * 2}>`)", "Fix <24> bugs"],
    ["inputs.task.match(/(\\d+) (x)?/)?.[2] ?? 'none'", "none"],
    ["inputs.list.reduce((total, it) => total + it.length, 0) ** 2 % 5", 4],
    ["({ ...{ a: 1 }, b: inputs.size == 'small' ? '}}' : '' })", { a: 1, b: "}}" }],
    ["[0, ''].map((it) => it == '')", [false, true]],
  ]);
  const inputs = { task: "Fix 12 bugs", list: ["c", "b", "a"], size: "small" };
  const sandbox = project(
    {
      ".opc/flows/ship.yaml": flowOf([...values.keys()]),
      ".opc/tests/it.yaml": { flow: "ship", inputs, expect: { result: [...values.values()] } },
    },
    { git: false },
  );

  const { scenarios } = await runTests(sandbox.root, [sandbox.path(".opc/tests/it.yaml")]);
  expect(scenarios).toMatchObject([{ passed: true, failures: [] }]);
});
