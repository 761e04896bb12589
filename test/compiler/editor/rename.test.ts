import { expect, test } from "vitest";
import { findScenarios } from "#compiler/scenarios/find.ts";
import { runTests } from "#compiler/scenarios/run-tests.ts";
import { CURSOR } from "#support/editor.ts";
import { folder, project } from "#support/project.ts";
import { fileText } from "#support/sandbox.ts";
import { editorOn, SHIP } from "./in-process.ts";

/** One of the files holds the cursor. Gives the files that change. */
async function renamed(files, newName, make = project) {
  const texts = Object.entries(files).map(([name, text]) => [name, fileText(text)]);
  const sandbox = make(Object.fromEntries(texts.map(([name, text]) => [name, text.replace(CURSOR, "")])), {
    git: false,
  });
  const editor = await editorOn(sandbox);
  const [name, text] = texts.find(([, each]) => each.includes(CURSOR));
  return { sandbox, editor, changed: editor.applied(await editor.ask("rename", name, text, { newName })) };
}

/** NAME and READ stand where the step is named. Each `build` is something else. */
const NAMING = {
  [SHIP]: `
    steps:
      - id: NAME # build
        agent: coder
        prompt: build steps.build
        tags: build
      - id: inner
        steps:
          - { id: build, agent: coder }
          - { ask: "\${{ steps.build.summary }}", on: { fail: build } }
      - id: check
        if: stepsREAD.summary != 'steps.build' && [1].map((steps) => steps).length > 0
        run: a
        on: { fail: { goto: NAME, exhausted: "NAME" } }
      - agent: coder
        prompt: { file: say.md }
      - ask: |
          🙂 \${{ stepsREAD.summary }} and
          \${{ stepsREAD.verdict }}
        id: confirm
    finally:
      - run: a
        env: { A: "\${{ stepsREAD?.summary ?? '' }}" }
  `,
  ".opc/flows/say.md": "Go on from ${{ stepsREAD.summary }}\r\n",
  ".opc/flows/outer.yml": "steps:\n  - { id: build, each: [1], steps: [{ id: sub, flow: ship }] }\n",
  ".opc/runbooks/fast.yaml": "flow: ship\n",
  ".opc/policies/team.yaml": "rules: [{ id: a, during: [outer/build], action: warn }]\n",
  ".opc/tests/direct.yaml": `
    flow: ship
    answers:
      NAME: [{ summary: build }]
      inner/build: { summary: a }
      inner/ask-2: approve
      check: [{ timedOut: true }, { code: 0 }]
      confirm: approve
    halts: { check: { choice: goto, target: NAME } }
    expect:
      calls: { "NAME": 2 }
      prompts: { NAME: build }
  `,
  ".opc/tests/deep/through.yml":
    "flow: outer\r\nanswers:\r\n  build[0]/sub/NAME: { summary: a }\r\nexpect:\r\n  waiting: build[0]/sub/inner/ask-2\r\n",
  ".opc/tests/runbook.yaml":
    "flow: fast\ninputs: { task: a }\nexpect:\n  waiting: ship/inner/ask-2\n  path: [ship, ship/NAME, ship/inner, ship/inner/build, ship/inner/ask-2]\n",
  ".opc/evals/case.yaml": "flow: ship\nstep: NAME\nchange: { a: build }\nexpect: pass\n",
};
const naming = (name, read) =>
  Object.fromEntries(
    Object.entries(NAMING).map(([file, text]) => [
      file,
      fileText(text).replaceAll("NAME", name).replaceAll("READ", read),
    ]),
  );

test("routes, expressions, prompt files, scenarios and eval cases follow, and the scenarios still pass", async () => {
  const before = naming("build", ".build");

  const { sandbox, changed } = await renamed(
    { ...before, [SHIP]: before[SHIP].replace("id: build", "id: bu‸ild") },
    "write-it",
  );

  expect({ ...before, ...changed }).toEqual(naming("write-it", "['write-it']"));
  sandbox.writeAll(changed);
  const { scenarios } = await runTests(sandbox.root, findScenarios(sandbox.root, []));
  expect(scenarios.map(({ failures }) => failures)).toEqual([[], [], []]);
});

test.each([
  [SHIP, "goto: write", "goto: wri‸te"],
  [SHIP, "['write-it'].verdict", "['‸write-it'].verdict"],
  [".opc/flows/say.md", "write-it", "write-it‸"],
  [".opc/tests/deep/through.yml", "write-it", "wr‸ite-it"],
])("it can start in %s at %s", async (name, place, marked) => {
  const before = naming("write-it", "['write-it']");

  const { changed } = await renamed({ ...before, [name]: before[name].replace(place, marked) }, "make");

  expect({ ...before, ...changed }).toEqual(naming("make", ".make"));
});

test.each([
  ["true", `steps: [{ id: "true", run: a }, { assert: steps.true.code }, { ask: '\${{ steps.true.code }}' }]`],
  [
    "it's: so",
    `steps: [{ id: "it's: so", run: a }, { assert: 'steps[''it\\''s: so''].code' }, { ask: '\${{ steps[''it\\''s: so''].code }}' }]`,
  ],
  ["検査", `steps: [{ id: 検査, run: a }, { assert: steps.検査.code }, { ask: '\${{ steps.検査.code }}' }]`],
])("the name %s is quoted as each place needs", async (name, wanted) => {
  const flow = "\uFEFFsteps: [{ id: ‸a, run: a }, { assert: steps.a.code }, { ask: '${{ steps.a.code }}' }]";

  expect((await renamed({ [SHIP]: flow }, name)).changed).toEqual({ [SHIP]: `\uFEFF${wanted}` });
});

test("a rule's `during` follows, and so does a scenario whose vars choose the flow", async () => {
  const { changed } = await renamed(
    {
      ".opc/opc.yaml": "version: 1\nvars: { part: other }\n",
      [SHIP]: "steps: [{ id: ‸a, run: a }]\n",
      ".opc/flows/other.yaml": "steps: [{ id: a, run: a }]\n",
      ".opc/flows/outer.yaml": "steps: [{ id: sub, flow: '${{ vars.part }}' }]\n",
      ".opc/policies/team.yaml": "rules: [{ id: a, during: [ship/a, other/a], action: warn }]\n",
      ".opc/tests/plain.yaml": "flow: outer\nanswers: { sub/a: {} }\n",
      ".opc/tests/varied.yaml": "flow: outer\nvars: { part: ship }\nanswers: { sub/a: {} }\n",
    },
    "b",
  );

  expect(changed).toEqual({
    [SHIP]: "steps: [{ id: b, run: a }]\n",
    ".opc/policies/team.yaml": "rules: [{ id: a, during: [ship/b, other/a], action: warn }]\n",
    ".opc/tests/varied.yaml": "flow: outer\nvars: { part: ship }\nanswers: { sub/b: {} }\n",
  });
});

test("a pack's step is followed in each project of the workspace that has it", async () => {
  const [settings, scenario] = ["version: 1\npacks: [../the pack]\n", "flow: shared\nanswers: { a: {} }\n"];
  const files = { "the pack/flows/shared.yaml": "steps: [{ id: a‸, run: a }]\n" };
  for (const name of ["one", "two", "own"]) {
    Object.assign(files, { [`${name}/.opc/opc.yaml`]: settings, [`${name}/.opc/tests/a.yaml`]: scenario });
  }
  files["own/.opc/flows/shared.yaml"] = "steps: [{ id: a, run: a }]\n";

  const { changed, editor } = await renamed(files, "b", folder);

  expect(Object.keys(changed).sort()).toEqual(
    ["one/.opc/tests/a.yaml", "two/.opc/tests/a.yaml", "the pack/flows/shared.yaml"].sort(),
  );
  expect(editor.messages).toEqual([expect.stringContaining("outside this workspace")]);
});

const FLOW_CHANGES = 'would change the meaning of the flow "ship"';
const ONE = "steps: [{ id: ‸a, run: a }]\n";

test.each([
  ["a name that is taken", "steps: [{ id: ‸a, run: a }, { id: b, run: a }]", {}, 'already called "b"'],
  [
    "a name that an inner step would hide",
    "steps: [{ id: ‸a, run: a }, { steps: [{ id: b, run: a }, { assert: steps.a.code }] }]",
    {},
    FLOW_CHANGES,
  ],
  [
    "a name that would hide an outer step",
    "steps: [{ id: b, run: a }, { steps: [{ id: ‸a, run: a }, { assert: steps.b.code }] }]",
    {},
    FLOW_CHANGES,
  ],
  ["an id that an alias uses for something else", "steps: [{ id: &n ‸a, run: *n }]", {}, FLOW_CHANGES],
  ["a step without an id", "steps: [{ run: a }, { run: a, on: { fail: ‸run-1 } }]", {}, "has no `id`"],
  ["a role", "steps: [{ agent: co‸der }]", {}, "Only a step"],
  ["a check inside a gate", "steps: [{ id: g, gate: [{ id: ‸a, run: a }] }]", {}, "Only a step"],
  ["a flow with a mistake", "steps: [{ id: ‸a, run: a }, { agnt: coder, if: steps.a }]", {}, "ship.yaml:1"],
  [
    "an address that is compared",
    "steps: [{ id: ‸a, run: a }, { assert: deferred.some((f) => f.address == 'a') }]",
    {},
    "reads an address",
  ],
  [
    "an address that an extension's command compares",
    "steps: [{ id: ‸lint, run: a, tags: t }]",
    { ".opc/extensions/e.yaml": "attach: t\ncontext: { run: 'test $A = lint', env: { A: '${{ step.address }}' } }" },
    "reads an address",
  ],
  [
    "a prompt file that another flow shares",
    "steps: [{ id: ‸a, run: a }, { agent: coder, prompt: { file: p.md } }]",
    {
      ".opc/flows/p.md": "${{ steps.a.code }}",
      ".opc/flows/other.yaml":
        "steps: [{ id: a, run: a }, { id: b, run: b }, { agent: coder, prompt: { file: p.md } }]",
    },
    'the flow "other"',
  ],
  [
    "a rule that covers two steps of that id",
    "steps: [{ id: ‸a, run: a }, { steps: [{ id: a, run: a }] }]",
    { ".opc/policies/p.yaml": "rules: [{ id: guard, during: ship/a, action: deny }]" },
    'the rule "guard"',
  ],
  [
    "a rule that has the name from a var",
    ONE,
    {
      ".opc/opc.yaml": "version: 1\nvars: { at: ship/a }",
      ".opc/policies/p.yaml": "rules: [{ id: guard, during: '${{ vars.at }}', action: deny }]",
    },
    "not a step of",
  ],
  ["a scenario that cannot be read", ONE, { ".opc/tests/t.yaml": "flow: ship\nanswers: { a: " }, "not valid YAML"],
  ["a scenario without a flow", ONE, { ".opc/tests/t.yaml": "answers: { a: {} }" }, "no flow that exists"],
])("it is refused for %s", async (_, flow, files, reason) => {
  await expect(renamed({ [SHIP]: flow, ...files }, "b")).rejects.toThrow(reason);
});

test.each([
  ["end", "reserved"],
  ["a/b", "Leave out /"],
  ["", "empty"],
  ["a\nb", "line break"],
  ["run-2", FLOW_CHANGES],
])("the name %j is refused", async (name, reason) => {
  await expect(renamed({ [SHIP]: "steps: [{ id: ‸a, run: a }, { run: a }]" }, name)).rejects.toThrow(reason);
});

test("a step of the library is refused before a name is asked for", async () => {
  const editor = await editorOn(project({}, { git: false }));

  const asked = editor.ask("prepareRename", ".opc/tests/t.yaml", "flow: build-verify\nanswers: { bu‸ild: {} }");

  await expect(asked).rejects.toThrow("opc eject flow build-verify");
});
