import { afterAll, beforeAll, expect, test } from "vitest";
import { CURSOR, type Editor } from "#support/editor.ts";
import { fileText, REPOSITORY, Sandbox, STARTER } from "#support/sandbox.ts";
import { editorOn, SHIP } from "./in-process.ts";

const FLOW = fileText(`
  inputs:
    task: { type: string, description: What to do. }
  steps:
    - id: plan
      agent: thinker
      prompt: { file: plan.md }
      output:
        size: { enum: [small, large], description: How much work it is. }
        files: [string]
    - id: build
      agent: implementer
      prompt: 🙂 \${{ inputs.task }} \${{ steps.plan.output.size }} \${{ steps['unit-tests']?.stdout ?? vars.test }}
    - each: steps.plan.output.files
      steps: [{ ask: "\${{ item.trim() }}" }]
    - id: unit-tests
      gate: ours
      on: { fail: build }
`);
const LIBRARY = `${REPOSITORY}dist-templates/library`;

let sandbox: Sandbox;
let editor: Editor;
beforeAll(async () => {
  sandbox = new Sandbox(
    {
      ...STARTER,
      ".opc/opc.yaml": "version: 1\npacks: [team pack]\nvars:\n  test: npm test\n",
      [SHIP]: FLOW,
      ".opc/flows/plan.md": "Plan it.\n",
      "team pack/gates/ours.yml": "description: What the team asks.\nchecks: [{ run: a }]\n",
    },
    { git: false },
  );
  editor = await editorOn(sandbox);
});
afterAll(() => sandbox.remove());

/** The flow, with the cursor where the snippet has it. */
const at = (snippet) => FLOW.replace(snippet.replace(CURSOR, ""), () => snippet);

test.each([
  ["output.si‸ze", ['size: "small" | "large"', "How much work it is."]],
  ["inputs.task‸", ["task: string", "What to do."]],
  ["plan.out‸put.size", ['output: { size: "small" | "large"; files: string[] }']],
  ["steps.pl‸an.output.size", ["findings: finding[]", "agent: thinker"]],
  ["['unit‸-tests']", ["| undefined", "gate: ours"]],
  ["‸item.trim", ["item: string"]],
  ["item.tr‸im", ["trim: () => string"]],
  ["vars.te‸st", ["test: string", "npm test"]],
  ["agent: thin‸ker", ["read role (project)", "Finds another way."]],
  ["gate: ou‸rs", ["gate (pack)", "What the team asks."]],
  ["ea‸ch:", ["An expression that gives"]],
])("hovering at %s shows %j", async (snippet, texts) => {
  const { contents } = await editor.ask("hover", SHIP, at(snippet));

  for (const text of texts) expect(contents.value).toContain(text);
});

test("prose has no hover", async () => {
  expect(await editor.ask("hover", SHIP, at("What to‸ do"))).toBeNull();
});

test.each([
  ["agent: thin‸ker", ".opc/roles/thinker.yaml", "description"],
  ["agent: implem‸enter", `${LIBRARY}/roles/implementer.yaml`, ""],
  ["gate: ours‸", "team pack/gates/ours.yml", "description"],
  ["fail: ‸build", SHIP, "id: build"],
  ["['unit-‸tests']", SHIP, "id: unit-tests"],
  ["output.si‸ze", SHIP, "size: {"],
  ["inputs.ta‸sk", SHIP, "task: {"],
  ["it‸em.trim", SHIP, "each:"],
  ["vars.te‸st", ".opc/opc.yaml", "npm test"],
  ["plan‸.md", ".opc/flows/plan.md", "Plan it."],
])("%s is defined in %s", async (snippet, name, text) => {
  const { uri, range } = await editor.ask("definition", SHIP, at(snippet));

  expect(uri).toBe(editor.uriOf(name));
  expect(sandbox.read(name).split("\n")[range.start.line].substr(range.start.character, text.length)).toBe(text);
});

test("a scenario's address leads to the step", async () => {
  const { uri, range } = await editor.ask("definition", ".opc/tests/a.yaml", "flow: ship\nanswers:\n  bu‸ild: {}\n");

  expect([uri, range.start.line]).toEqual([editor.uriOf(SHIP), 9]);
});

test("the library's own files lead on, and show no problems", async () => {
  const name = `${LIBRARY}/flows/build-verify.yaml`;
  const { place, diagnostics } = editor.type(
    name,
    sandbox.read(name).replace("agent: implementer", "agent: ‸implementer"),
  );

  const { uri } = await editor.connection.sendRequest("textDocument/definition", place);

  expect(uri).toBe(editor.uriOf(`${LIBRARY}/roles/implementer.yaml`));
  expect(await diagnostics).toEqual([]);
});
