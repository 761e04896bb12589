import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CURSOR, type Editor } from "#support/editor.ts";
import { fileText, Sandbox, STARTER } from "#support/sandbox.ts";
import { editorOn, SHIP } from "./in-process.ts";

const START = fileText(`
  inputs:
    task: { type: string, description: What to do. }
    dry-run: boolean?
  state: { tries: { type: integer, default: 0 } }
  steps:
    - id: plan
      agent: thinker
      output:
        size: { enum: [small, large] }
        tasks: [{ fields: { title: string, done: boolean } }]
    - { id: unit-tests, run: npm test }
`);
const FILES = {
  ...STARTER,
  ".opc/opc.yaml": "version: 1\nvars: { test: npm test, team: { lead: Ada } }\n",
  ".opc/flows/part.yaml": "inputs: { goal: string }\nsteps: [{ id: inner, agent: coder }]\nresult: { count: 1 }\n",
  ".opc/flows/told.yaml": "inputs: { wish: string }\nsteps: [{ agent: coder, prompt: { file: told.md } }]\n",
  ".opc/flows/told.md": "Do it.\n",
  ".opc/flows/whole.yaml":
    "steps:\n  - { id: first, flow: part, with: { goal: x } }\n  - { id: check, fix: coder, gate: [{ id: lint, run: a }] }\n",
  ".opc/gates/ready.yaml": "inputs: { strict: boolean? }\nchecks: [{ run: npm test }]\n",
};
const FIELDS = ["size", "tasks"];

let sandbox: Sandbox;
let editor: Editor;
beforeAll(async () => {
  sandbox = new Sandbox(FILES, { git: false });
  editor = await editorOn(sandbox);
});
afterAll(() => sandbox.remove());

async function complete(name, text) {
  const items = await editor.ask("completion", name, text);
  const accept = (label) => {
    const { textEdit, additionalTextEdits = [] } = items.find((item) => item.label === label);
    return editor.edited(editor.uriOf(name), [textEdit, ...additionalTextEdits]);
  };
  return { labels: (items ?? []).map(({ label }) => label), accept };
}

async function labelsIn(name, text) {
  const { labels } = await complete(name, text);
  editor.close(name);
  return labels;
}

const labelsAfter = async (steps) => (await complete(SHIP, START + steps)).labels;

describe("typed fields", () => {
  test.each([
    ["an insert that is closed", "  - agent: coder\n    prompt: Do ${{ steps.plan.output.‸ }} now\n"],
    ["one that is not", "  - agent: coder\n    prompt: Do ${{ steps.plan.output.‸\n  - ask: ${{ inputs.task }}\n"],
    ["half a word, at the end of the file", "  - agent: coder\n    prompt: ${{ steps.plan.output.si‸"],
    ["a second insert", "  - ask: ${{ inputs.task }} and ${{ steps.plan.output.‸\n"],
    ["quotes that are not closed", '  - agent: coder\n    prompt: "Do: ${{ steps.plan.output.‸\n'],
    [
      "a block of text",
      "  - agent: coder\n    prompt: |\n      Note: it is\n      ${{ steps.plan.output.‸\n      in size\n",
    ],
    ["an insert of several lines", "  - ask: |\n      ${{\n        steps.plan\n          .output.‸\n      }}\n"],
    ["braces without quotes", "  - { agent: coder, prompt: ${{ steps.plan.output.‸ }} }\n"],
    ["braces that are not closed", '  - flow: part\n    with: { goal: "${{ steps.plan.output.‸\n'],
    ["a bare expression", "  - if: steps.plan.output.‸\n    agent: coder\n"],
    ["a step that has no kind yet", "  - if: steps.plan.output.‸\n"],
    ["an expression that YAML takes for a tag", "  - agent: coder\n    if: !steps.plan.output.‸\n"],
    ["one with a colon", "  - agent: coder\n    if: inputs.task ? true : steps.plan.output.‸\n"],
    ["half a conditional", "  - ask: ${{ inputs.task ? steps.plan.output.‸\n"],
    ["a folded expression", "  - agent: coder\n    if: >-\n      inputs.task &&\n      steps.plan.output.‸\n"],
    ["single quotes", "  - agent: coder\n    if: 'inputs.task == ''a'' && steps.plan.output.‸'\n"],
    ["open brackets", "  - assert: (inputs.task.includes(steps['plan']?.output?.‸\n"],
    ["a template", "  - ask: ${{ `a ${steps.plan.output.‸\n"],
    ["a mistake further left", "  - assert: nothing.here && steps.plan.output.‸\n"],
    ["a check in a gate", "  - gate:\n      - run: a\n      - if: steps.plan.output.‸\n"],
    ["a step with a stray key", "  - agent: coder\n    promt: a\n    prompt: ${{ steps.plan.output.‸ }}\n"],
    ["a flow with a stray key", "  - ask: ${{ steps.plan.output.‸ }}\nreslt: 1\n"],
    ["the result", "result: ${{ steps.plan.output.‸\n"],
    ["after a line that is half typed", "  - agent: coder\n    prom\n  - ask: ${{ steps.plan.output.‸\n"],
    ["after an open quote", '  - ask: "Why\n  - ask: ${{ steps.plan.output.‸\n'],
    ["before an open bracket", "  - ask: ${{ steps.plan.output.‸\n  - review: [reader,\n  - run: a\n"],
    [
      "after an empty key in the step that is read",
      "  - id: b\n    agent: coder\n    prompt:\n    output: { size: string, tasks: string }\n  - if: steps.b.output.‸\n",
    ],
    ["after characters of two code units", "  - ask: 🙂🙂 日本語 ${{ steps.plan.output.‸ }}\n"],
    ["an anchor", "x-say: &say ${{ steps.plan.output.‸ }}\nresult: *say\n"],
  ])("in %s", async (_, steps) => {
    expect(await labelsAfter(steps)).toEqual(FIELDS);
  });

  test.each([
    ["  - ask: ${{ steps.‸\n  - { id: later, run: a }\n", ["plan", "unit-tests"]],
    ["  - ask: ${{ steps['‸\n", ["plan", "unit-tests"]],
    ["  - { id: again, ask: '${{ steps.‸ }}', on: { fail: plan } }\n", ["plan", "unit-tests", "again"]],
    ["  - ask: ${{ inputs.‸\n", ["task", "dry-run"]],
    ["  - ask: ${{ state.‸\n", ["tries"]],
    ["  - ask: ${{ vars.team.‸\n", ["lead"]],
    ["  - ask: ${{ steps.plan.‸\n", ["verdict", "findings", "summary", "output"]],
    ["  - if: steps.plan.output.size == '‸\n", ["small", "large"]],
    ["  - assert: steps.plan.output.tasks.some((it) => it.‸\n", ["title", "done"]],
    ["  - each: steps.plan.output.tasks\n    as: job\n    steps:\n      - ask: ${{ job.‸\n", ["title", "done"]],
    ["  - { id: sub, flow: part, with: { goal: a } }\n  - ask: ${{ steps.sub.output.‸\n", ["count"]],
    ["  - agent: coder\n    output: { ok: boolean }\n    expect:\n      - that: output.‸\n", ["ok"]],
    ["  - run: echo ${{ ‸\n", ["vars"]],
    ["  - run: echo ${{ inputs.‸\n", []],
    ["  - ask: $${{ steps.‸\n", []],
    ["  - ask: Is steps.‸\n", []],
    ["  - run: a # ${{ steps.‸\n", []],
  ])("%j gives %j", async (steps, labels) => {
    expect(await labelsAfter(steps)).toEqual(labels);
  });

  test("names are those of the place, and methods those of the type", async () => {
    expect(await labelsAfter("  - if: ‸\n")).toEqual(["inputs", "vars", "state", "steps", "run", "deferred", "change"]);
    expect(await labelsAfter("  - assert: deferred.some((a) => a.problem) || deferred.some((b) => ‸\n")).toEqual(
      expect.toSatisfy((labels) => labels.includes("b") && !labels.includes("a")),
    );
    expect(await labelsAfter("finally:\n  - ask: ${{ out‸\n")).toContain("outcome");
    expect(await labelsAfter("  - if: inputs.task.‸\n")).toEqual(expect.arrayContaining(["length", "startsWith"]));
    expect(await labelsAfter("  - run: ${{ vars.‸\n")).toEqual(expect.arrayContaining(["test", "team"]));
  });
});

describe("keys and values", () => {
  test.each([
    ["  - ‸\n", ["id", "agent", "run", "each"], []],
    ["  - agent: coder\n    ‸\n", ["prompt", "output", "if"], ["agent", "run", "concurrency"]],
    ["  - agent: coder\n    pro‸\n    id: a\n", ["prompt"], ["id"]],
    ["  - { run: a, ‸\n", ["env", "fix"], ["prompt", "coder"]],
    ["‸\n", ["result", "strategist"], ["steps", "agent"]],
    ["  - run: a\n    fix:\n      ‸\n", ["agent", "patience", "coder"], ["reader"]],
    ["  - gate:\n      checks:\n        - ‸\n", ["run", "scan"], ["agent"]],
    ["  - agent: ‸\n", ["coder", "reader", "implementer"], ["ready"]],
    ["  - review: [reader, ‸\n", ["thinker", "security"], ["coder"]],
    ["  - review:\n      - sec‸\n", ["security"], []],
    ["  - gate: re‸\n", ["ready", "verify"], ["coder"]],
    ['  - flow: "‸\n', ["part", "review"], ["coder"]],
    ["  - scan: ‸\n", ["secrets"], []],
    ["  - run: a\n    isolate: ‸\n", ["restore", "worktree"], []],
    ["  - run: a\n    reuse: ‸\n", ["true", "false"], []],
    ["  - agent: coder\n    output:\n      agent: ‸\n", ["string", "finding"], ["coder"]],
    ["  - run: a\n    on: { ‸ }\n", ["pass", "fail", "blocked"], ["plan"]],
    ["  - ask: Which?\n    options: [red, green]\n    on:\n      ‸\n", ["red", "green"], ["pass"]],
    ["  - run: a\n    on: { fail: ‸\n", ["plan", "unit-tests", "end"], []],
    ["  - run: a\n    on:\n      fail: { goto: plan, exhausted: ‸ }\n", ["unit-tests", "abort"], []],
    ["  - steps:\n      - { id: own, run: a }\n      - goto: ‸\n", ["own"], ["plan"]],
    ["  - flow: part\n    with:\n      ‸\n", ["goal"], []],
    ["  - gate: ready\n    with: { ‸\n", ["strict"], []],
    ["  - scan: pattern\n    with: { ‸ }\n", ["added", "files"], []],
    ["  - set: { ‸ }\n", ["tries"], []],
    ["  - flow: part\n    with: { agent: ‸ }\n", [], ["coder"]],
    ["  - ask: |\n      Well,\n      ag‸\n", [], ["agent"]],
  ])("%j offers %j, and not %j", async (steps, wanted, unwanted) => {
    const labels = await labelsAfter(steps);

    expect(labels).toEqual(expect.arrayContaining(wanted));
    expect(labels.filter((label) => unwanted.includes(label))).toEqual([]);
  });

  test.each([
    [".opc/flows/new one.yml", "‸", "steps"],
    [".opc/gates/new.yml", "inputs: { deep: boolean }\nchecks:\n  - if: inputs.‸", "deep"],
    [".opc/extensions/new.yaml", "attach: build\nchecks:\n  - assert: step.‸", "address"],
    [".opc/opc.yaml", "version: 1\nuse:\n  policies: [‸", "safety"],
    [".opc/opc.yaml", "version: 1\nvars:\n  ‸", "lint"],
    [".opc/roles/new.md", "---\ndescription: A\nextends: ‸\n---\nText: here\n", "security"],
    [".opc/roles/new.md", "---\nacc‸\n---\nText\n", "access"],
    [".opc/runbooks/new.yaml", "units: [part, ‸", "whole"],
    [".opc/policies/new.yaml", "rules:\n  - id: a\n    during: whole/‸", "check"],
    [".opc/flows/told.md", "# Task\n\nDo: ${{ inputs.‸\n", "wish"],
    [".opc/tests/new.yaml", "flow: whole\nanswers:\n  ‸", "first"],
    [".opc/tests/new.yaml", "flow: whole\nanswers:\n  first/‸", "inner"],
    [".opc/tests/new.yaml", "flow: whole\nexpect:\n  calls: { check/‸", "lint"],
    [".opc/tests/new.yaml", "flow: whole\nexpect:\n  path:\n    - first/‸", "inner"],
    [".opc/tests/new.yaml", "flow: part\ninputs: { ‸ }", "goal"],
  ])("%s: %j offers %s", async (name, text, label) => {
    expect(await labelsIn(name, text)).toContain(label);
  });

  test("files that are none of opc's get nothing", async () => {
    expect(await labelsIn("roles/web.yaml", "‸")).toEqual([]);
    expect(await labelsIn("README.md", "${{ ‸")).toEqual([]);
    expect(await labelsIn(".opc/roles/new.md", "---\naccess: read\n---\n‸")).toEqual([]);
  });
});

test.each([
  ["  - agent: coder\n    pr‸\n", "prompt", "  - agent: coder\n    prompt: \n"],
  ["  - agent: coder\n    pr‸om: a\n", "prompt", "  - agent: coder\n    prompt: a\n"],
  ["  - agent: co‸dr # who\n", "coder", "  - agent: coder # who\n"],
  ["  - review: [‸, reader]\n", "thinker", "  - review: [thinker, reader]\n"],
  ['  - agent: "‸"\n', "coder", '  - agent: "coder"\n'],
  ["  - goto: unit-‸\n", "unit-tests", "  - goto: unit-tests\n"],
  ["  - ask: 🙂 ${{ steps.un‸ }}\n", "unit-tests", "  - ask: 🙂 ${{ steps['unit-tests'] }}\n"],
  ["  - ask: '${{ steps?.‸ }}'\n", "unit-tests", `  - ask: '\${{ steps?.["unit-tests"] }}'\n`],
  ["  - ask: ${{ steps['un‸'].code }}\n", "unit-tests", "  - ask: ${{ steps['unit-tests'].code }}\n"],
  ["  - ask: ${{ steps['un‸ }} isn't\n", "unit-tests", "  - ask: ${{ steps['unit-tests }} isn't\n"],
])("in %j, accepting %s gives %j", async (steps, label, wanted) => {
  for (const saved of [(text) => text, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    expect((await complete(SHIP, saved(START + steps))).accept(label)).toBe(saved(START + wanted));
  }
});

test("the first line counts a byte order mark that the editor keeps", async () => {
  expect((await complete(SHIP, "\uFEFFsteps: [{ agent: co‸ }]")).accept("coder")).toBe(
    "\uFEFFsteps: [{ agent: coder }]",
  );
});

test("wherever typing stops, there is an answer whose edits hold the cursor", async () => {
  const whole = `${START}  - if: "!inputs['dry-run']"\n    review: [reader]\n    prompt: |\n      \${{ [1].map((n) => n) }}\n`;
  const cut = fc.tuple(fc.nat(whole.length), fc.oneof(fc.nat(12), fc.constant(whole.length)));
  const property = fc.asyncProperty(cut, async ([at, missing]) => {
    const { place } = editor.type(SHIP, whole.slice(0, at) + CURSOR + whole.slice(at + missing));
    const { line, character } = place.position;

    for (const { textEdit } of (await editor.connection.sendRequest("textDocument/completion", place)) ?? []) {
      const { start, end } = textEdit.range;
      expect([start.line, end.line, start.character <= character, character <= end.character]).toEqual([
        line,
        line,
        true,
        true,
      ]);
    }
  });

  await fc.assert(property, { seed: 19, numRuns: 100 });
  expect(editor.messages).toEqual([]);
});
