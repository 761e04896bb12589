import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import type { Editor } from "#support/editor.ts";
import { folder, project } from "#support/project.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";
import { editorOn, SHIP } from "./in-process.ts";

const NO_GIT = { git: false };
const codesOf = (diagnostics = []) => diagnostics.map(({ code }) => code);
const eventually = (editor, name, codes) =>
  vi.waitFor(() => expect(codesOf(editor.published.get(name))).toEqual(codes), { timeout: 60_000 });

test("unsaved text is checked, in UTF-16 positions, and the file on disk counts again once it is closed", async () => {
  const editor = await editorOn(project({ [SHIP]: "steps: [{ agent: coder }]\n" }, NO_GIT));

  const typed = editor.type(SHIP, "\uFEFFinputs: { task: string }\r\nsteps:\r\n  - ask: 🙂 ${{ inputs.tsk }}\r\n");

  expect(await typed.diagnostics).toEqual([
    {
      range: { start: { line: 2, character: 23 }, end: { line: 2, character: 26 } },
      severity: 1,
      source: "opc",
      code: "unknown-field",
      message: 'inputs has no "tsk".\nDid you mean "task"?',
    },
  ]);
  editor.close(SHIP);
  await eventually(editor, SHIP, []);
});

test("an expression that was sound is checked again when a type that it rests on changes", async () => {
  const part = (type) => `steps: [{ id: a, agent: coder, output: { b: ${type} } }]\nresult: \${{ steps.a.output.b }}\n`;
  const ship = (key) => `steps:\n  - { id: sub, flow: part }\n  - ${key}: \${{ steps.sub.output }}\n`;
  const editor = await editorOn(project({ ".opc/flows/part.yaml": part("string") }, NO_GIT));
  expect(await editor.type(SHIP, ship("assert")).diagnostics).toEqual([]);

  editor.type(".opc/flows/part.yaml", part("[string]"));

  await eventually(editor, SHIP, ["constant-condition"]);
  expect(await editor.type(SHIP, ship("ask")).diagnostics).toEqual([]);
  expect(codesOf(await editor.type(SHIP, ship("assert")).diagnostics)).toEqual(["constant-condition"]);
});

test("a file that was never saved counts, and mends the files that name it", async () => {
  const editor = await editorOn(project({ [SHIP]: "steps: [{ gate: fresh }]\n" }, NO_GIT));
  expect(codesOf(await editor.type(SHIP).diagnostics)).toEqual(["unknown-gate"]);

  await editor.type(".opc/gates/fresh.yml", "checks: [{ run: a }]\n").diagnostics;

  await eventually(editor, SHIP, []);
});

test("an edit shows what it breaks in a file that is not open, and so does a change on disk", async () => {
  const part = ".opc/flows/part.yaml";
  const sandbox = project({ [SHIP]: "steps: [{ flow: part }]\n", [part]: "steps: [{ run: a }]\n" }, NO_GIT);
  const editor = await editorOn(sandbox);

  editor.type(part, "inputs: { goal: string }\nsteps: [{ run: a }]\n");
  await eventually(editor, SHIP, ["missing-input"]);
  editor.close(part);
  await eventually(editor, SHIP, []);
  rmSync(sandbox.path(part));
  editor.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: editor.uriOf(part), type: 3 }] });
  await eventually(editor, SHIP, ["unknown-flow"]);
});

test("a glob that matches no file is found on opening, and stays marked while typing", async () => {
  const text = "steps: [{ run: a, paths: nothing/** }]\n";
  const editor = await editorOn(project({ [SHIP]: text }));

  expect(codesOf(await editor.type(SHIP).diagnostics)).toEqual(["unmatched-glob"]);
  expect(await editor.type(SHIP, `# Ours\n${text}`).diagnostics).toMatchObject([{ range: { start: { line: 1 } } }]);
});

test("what the settings cause in the library is shown in the settings", async () => {
  const editor = await editorOn(project({}, NO_GIT));

  const [first] = await editor.type(".opc/opc.yaml", "version: 1\nuse: { gates: [verify] }\n").diagnostics;

  expect(first.relatedInformation[0].location.uri).toContain("library/gates/");
});

test("scenarios and prompt files are checked too", async () => {
  const flow = "steps: [{ agent: coder, prompt: { file: docs/say.md } }]\n";
  const editor = await editorOn(project({ [SHIP]: flow, "docs/say.md": "Hello\n" }, NO_GIT));

  expect(codesOf(await editor.type("docs/say.md", "${{ nope }}").diagnostics)).toEqual(["unknown-variable"]);
  expect(codesOf(await editor.type(".opc/tests/a.yml", "flow: ship\nanswer: {}\n").diagnostics)).toEqual([
    "unknown-key",
  ]);
});

test("each project of a workspace has its own names, and a pack is checked in all that use it", async () => {
  const sandbox = folder(
    {
      "apps/one/.opc/opc.yaml": "version: 1\npacks: [../../team pack]\n",
      "apps/one/.opc/roles/local.yaml": "instructions: Look.\n",
      "apps/one/.opc/flows/a.yaml": "steps: [{ agent: local }, { flow: shared }]\n",
      "apps/two/.opc/opc.yaml": "version: 1\npacks: ['@acme/pack']\n",
      "apps/two/.opc/flows/a.yaml": "steps: [{ flow: shared }]\n",
      "team pack/flows/shared.yaml": "steps: [{ run: a }]\n",
    },
    NO_GIT,
  );
  mkdirSync(sandbox.path("node_modules/@acme"), { recursive: true });
  symlinkSync(sandbox.path("team pack"), sandbox.path("node_modules/@acme/pack"));
  const editor = await editorOn(sandbox);

  editor.type("team pack/flows/shared.yaml", "inputs: { goal: string }\nsteps: [{ agent: local }]\n");

  await eventually(editor, "team pack/flows/shared.yaml", ["unknown-role"]);
  await eventually(editor, "apps/one/.opc/flows/a.yaml", ["missing-input"]);
  await eventually(editor, "apps/two/.opc/flows/a.yaml", ["missing-input"]);
  const unused = editor.type("team pack/gates/unused.yaml", "checks: [{ scan: secrts }]\n");
  expect(codesOf(await unused.diagnostics)).toEqual(["unknown-scan"]);
});

test("a pack is checked without a project, and YAML that only looks like one is left alone", async () => {
  const editor = await editorOn(folder({ "pack/opc.yaml": "version: 1\nvars: { own: '' }\n" }, NO_GIT));

  editor.type("ansible/roles/web.yaml", "- name: Install\n");
  const typed = editor.type("pack/flows/a.yaml", "steps: [{ agent: nobody }, { run: '${{ vars.own }}' }]\n");

  expect(codesOf(await typed.diagnostics)).toEqual(["unknown-role"]);
  expect([...editor.published.keys()]).toEqual(["pack/flows/a.yaml"]);
});

describe("fixes", () => {
  const START = `inputs: { task: string, note: string?, dry-run: boolean, files: [string] }
steps:
  - { id: plan, agent: thinker, output: { size: { enum: [small, large] } } }
  - { id: lint, run: a, if: inputs.task }
`;
  let sandbox: Sandbox;
  let editor: Editor;
  beforeAll(async () => {
    sandbox = new Sandbox({ ...STARTER, ".opc/opc.yaml": "version: 1\nvars: { test: a }\n" }, NO_GIT);
    editor = await editorOn(sandbox);
  });
  afterAll(() => sandbox.remove());

  async function fixed(name, text) {
    const [{ range }] = await editor.type(name, text).diagnostics;
    const params = { textDocument: { uri: editor.uriOf(name) }, range, context: { diagnostics: [] } };
    const [action] = await editor.connection.sendRequest("textDocument/codeAction", params);
    return action && editor.applied(action.edit)[name];
  }

  test.each([
    ["agent: codr", "agent: coder"],
    ['agent: "codr"', 'agent: "coder"'],
    ["{ role: coder }", "{ agent: coder }"],
    ["{ run: a, on: { failure: plan } }", "{ run: a, on: { fail: plan } }"],
    ["run: ${{ vars.tst }}", "run: ${{ vars.test }}"],
    ["{ agent: coder, output: { a: strng? } }", "{ agent: coder, output: { a: string? } }"],
    ["assert: steps.plan.output.size == 'smal'", "assert: steps.plan.output.size == 'small'"],
    ["ask: 🙂 ${{ task }}", "ask: 🙂 ${{ inputs.task }}"],
    ["ask: ${{ steps.plan.size }}", "ask: ${{ steps.plan.output.size }}"],
    ["assert: inputs.dryrun", "assert: inputs['dry-run']"],
    ["assert: 'inputs.dry-run'", "assert: 'inputs[''dry-run'']'"],
    ["{ assert: inputs.dry-run }", `{ assert: "inputs['dry-run']" }`],
    ["assert: steps.lint.code == 0", "assert: steps.lint?.code == 0"],
    ["ask: Is ${{ inputs.note }}", "ask: Is ${{ inputs.note ?? '' }}"],
    ["ask: Is ${{ inputs.note + '!' }}", "ask: Is ${{ (inputs.note ?? '') + '!' }}"],
    ["assert: inputs.files", "assert: inputs.files.length > 0"],
    ["assert: inputs.task and inputs.note", "assert: inputs.task && inputs.note"],
    ["ask: Do {{ inputs.task }}", "ask: Do ${{ inputs.task }}"],
    ["assert: ${{ inputs.task }} == 'a'", `assert: "inputs.task == 'a'"`],
    ["review: reader, thinker", "review: [reader, thinker]"],
    ["assert: !inputs.task", 'assert: "!inputs.task"'],
    [`ask: Note: say "${"so ".repeat(90)}"`, `ask: 'Note: say "${"so ".repeat(90)}"'`],
    ["{ ask: ${{ inputs.task }} }", '{ ask: "${{ inputs.task }}" }'],
    ["ask: Fix bug #12 now", 'ask: "Fix bug #12 now"'],
    ['run: "grep \\d x"', "run: 'grep \\d x'"],
    ['{ run: a, reuse: "true" }', "{ run: a, reuse: true }"],
    ["agent:coder", "agent: coder"],
    ["run: npm\u00a0test", "run: npm test"],
  ])("%s becomes %s, which is sound", async (wrong, right) => {
    const saved = (step) => `${START}  - ${step}\n`.replaceAll("\n", "\r\n");

    expect(await fixed(SHIP, saved(wrong))).toBe(saved(right));
    expect(await editor.type(SHIP, saved(right)).diagnostics).toEqual([]);
  });

  test("a hint that leaves the author a choice has none", async () => {
    expect(await fixed(SHIP, `${START}  - agent: zzzzzzzz\n`)).toBeUndefined();
  });

  test("a line that is added ends as the others do", async () => {
    expect(await fixed(".opc/opc.yaml", "# Ours\r\nvars: {}\r\n")).toBe("# Ours\r\nversion: 1\r\nvars: {}\r\n");
  });
});
