import { cpSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { runTests } from "#compiler/scenarios/run-tests.ts";
import { project } from "#support/project.ts";
import { STARTER } from "#support/sandbox.ts";
import { parseYaml } from "#system/yaml.ts";

const sources = (files) => project(files, { git: false });

async function built(files, options?) {
  const { diagnostics, ...compilation } = await compile(sources(files).root, options);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return compilation;
}

/** Plays a scenario against the compiled script, and holds it to its `expect`. */
async function play(files, scenario) {
  const sandbox = sources({ ...files, ".opc/tests/it.yaml": { flow: "ship", ...scenario } });
  const { scenarios } = await runTests(sandbox.root, [sandbox.path(".opc/tests/it.yaml")]);
  expect(scenarios).toMatchObject([{ passed: true, failures: [] }]);
}

const EVERY_KIND = {
  ...STARTER,
  ".opc/opc.yaml": "version: 1\nvars:\n  test: |\n    make\n    make check\n",
  ".opc/roles/critic.yaml": "instructions: { file: critic.md }\n",
  ".opc/roles/critic.md": "Prüfe 変更.\n\nClosely.\n",
  ".opc/gates/ready.yaml": "checks:\n  - run: ${{ vars.test }}\n  - review: critic\n",
  ".opc/flows/ship.yaml":
    "steps:\n  - agent: coder\n    tags: build\n    prompt: >\n      One\n      line\n  - gate: ready\n",
  ".opc/policies/team.yaml": "rules:\n  - id: push\n    command: git push\n    action: ask\n    reason: Shared.\n",
  ".opc/runbooks/hotfix.md": "---\nflow: ship\nmatch: [hotfix]\n---\nKeep it\nsmall.\n",
  ".opc/extensions/brief.yaml": "attach: build\ncontext:\n  run: cat BRIEF.md\n",
};

const mapEntries = (files, change) => Object.fromEntries(Object.entries(files).map(change));

test.each([
  ["a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["CR alone", (text) => text.replaceAll("\n", "\r")],
])("every kind of file builds the same bytes with %s", async (_, save) => {
  const saved = mapEntries(EVERY_KIND, ([path, text]) => [path, save(text)]);

  expect((await built(saved)).files).toEqual((await built(EVERY_KIND)).files);
});

test("a mistake has the same place in a file saved on Windows", async () => {
  const sandbox = sources({ ".opc/flows/ship.yaml": "\uFEFFstep:\r\n  - run: ls\r\ndescriptio: x\r\n" });

  expect((await compile(sandbox.root)).diagnostics).toMatchObject([
    { line: 1, column: 1 },
    { line: 3, column: 1 },
  ]);
});

test("every kind of file may end in .yml", async () => {
  const sandbox = sources({});
  rmSync(sandbox.path(".opc"), { recursive: true });
  sandbox.writeAll(mapEntries(EVERY_KIND, ([path, text]) => [path.replace(/\.yaml$/, ".yml"), text]));

  const { project, files } = await compile(sandbox.root);

  expect(project).toMatchObject({ rules: [{ rule: { id: "push" } }], extensions: [{ name: "brief" }] });
  expect(files.map(({ path }) => path)).toEqual((await built(EVERY_KIND)).files.map(({ path }) => path));
});

test("x- keys hold anchors, which aliases and merges read", () =>
  play(
    {
      ".opc/flows/ship.yaml": `
        x-worker: &worker { agent: coder, prompt: Shared words }
        steps:
          - { <<: *worker, id: first, x-ticket: [any, { thing: 1 }] }
          - { <<: *worker, id: second, prompt: Own words }`,
    },
    { expect: { status: "done", prompts: { first: "Shared words", second: "Own words" } } },
  ));

test("what YAML reads as a number or a truth value stays as written where text is wanted", async () => {
  const { project } = await built({
    ".opc/opc.yaml": "version: 1\nvars: { node: 1.10 }\n",
    ".opc/flows/ship.yaml": "steps:\n  - run: true\n  - run: nvm use ${{ vars.node }}\n",
  });

  expect(project.flows.get("ship").steps.map(({ check }) => check.command.text)).toEqual(["true", "nvm use 1.10"]);
});

test.each([".opc/flows/task.md", ".opc/task.md", "task.md"])("a prompt is read from %s, with its inserts", (path) =>
  play(
    {
      ".opc/flows/ship.yaml":
        "inputs: { task: string }\nsteps:\n  - { id: build, agent: coder, prompt: { file: task.md } }\n",
      [path]: "Do: ${{ inputs.task }} # and keep $${{ this }}\n",
    },
    { inputs: { task: "it" }, expect: { prompts: { build: "Do: it # and keep ${{ this }}" } } },
  ),
);

test("a mistake in a prompt's file is placed in that file", async () => {
  const sandbox = sources({
    ".opc/flows/ship.yaml": "inputs: { task: string }\nsteps:\n  - { agent: coder, prompt: { file: task.md } }\n",
    ".opc/flows/task.md": "First.\nDo ${{ inputs.tsak }}\n",
  });

  expect((await compile(sandbox.root)).diagnostics).toMatchObject([
    { file: ".opc/flows/task.md", line: 2, column: 15 },
  ]);
});

test("a Markdown runbook ignores unknown keys, and its body arrives as it is", () =>
  play(
    {
      ".opc/flows/work.yaml": `
        inputs: { task: string, guidance: string }
        steps:
          - id: build
            agent: coder
            prompt: \${{ inputs.guidance }}`,
      ".opc/runbooks/README.md": "About these runbooks.\n",
      ".opc/runbooks/ship.md":
        "---\nversion: 1\nowner: [a]\ntags: []\nflow: work\nunits: [triage]\n---\n# How\n\n${{ x }}\n\n---\nEnd\n",
    },
    { inputs: { task: "it" }, expect: { status: "done", prompts: { "work/build": "# How\n\n${{ x }}\n\n---\nEnd" } } },
  ));

const packWith = (folder, word) => ({
  [`${folder}/opc.yaml`]: `version: 1\nvars: { test: ${word}-test, ${word}: own }\n`,
  [`${folder}/roles/backend.yaml`]: "instructions: { file: backend.md }\n",
  [`${folder}/roles/backend.md`]: word,
  [`${folder}/roles/reader.yaml`]: `instructions: ${word}\n`,
  [`${folder}/flows/${word}.yaml`]: "steps:\n  - review: [backend, reader, security]\n",
});

test("a name or a var is looked up in the project, then in each pack, then in the library", async () => {
  const { project } = await built({
    ...packWith("../team pack", "near"),
    ...packWith("node_modules/@acme/pack", "far"),
    ".opc/opc.yaml": 'version: 1\npacks: [../team pack, "@acme/pack"]\nuse: { flows: [far] }\nvars: { near: mine }\n',
  });

  expect([...project.flows.keys()]).toEqual(["far"]);
  expect(Object.fromEntries(project.roles)).toMatchObject({
    reader: { origin: "project" },
    backend: { origin: "pack", instructions: "near" },
    security: { origin: "library" },
  });
  expect(project.settings.vars).toMatchObject({ test: "near-test", near: "mine", far: "own", lint: "" });
});

test("a build does not depend on where the project or its npm packs lie", async () => {
  const files = {
    ...packWith("node_modules/pack", "far"),
    ".opc/opc.yaml": "version: 1\npacks: [pack]\nuse: { flows: [far] }\n",
  };
  const hoisted = sources(files);
  cpSync(hoisted.path(".opc"), hoisted.path("packages/app/.opc"), { recursive: true });

  expect((await compile(hoisted.path("packages/app"))).files).toEqual((await built(files)).files);
});

test("a project's rule replaces a pack's rule of the same id, or switches it off", async () => {
  const rule = (id, action) => ({ id, command: `git ${id}`, action, reason: "Why." });
  const { project } = await built({
    ".opc/opc.yaml": "version: 1\npacks: [./pack]\nuse: { policies: [base] }\n",
    "pack/policies/base.yaml": { rules: [rule("push", "deny"), rule("tag", "deny"), rule("gc", "deny")] },
    ".opc/policies/team.yaml": { rules: [rule("push", "warn"), { id: "tag", action: "none" }] },
  });

  expect(project.rules.map(({ rule }) => `${rule.id} ${rule.action}`).sort()).toEqual(["gc deny", "push warn"]);
});

const WITH_VARS = {
  ".opc/opc.yaml": "version: 1\nvars: { maker: coder, judges: [reader], rounds: 2, deep: { gate: ready } }\n",
  ".opc/gates/ready.yaml": "checks:\n  - id: look\n    review: ${{ vars.judges }}\n",
  ".opc/flows/ship.yaml": `
    steps:
      - id: build
        agent: \${{ vars.maker }}
      - id: check
        gate: \${{ vars.deep.gate }}
    result: \${{ vars.rounds + 1 }}`,
};

test("vars name roles and gates, and keep their type in expressions", () =>
  play(WITH_VARS, { expect: { status: "done", calls: { build: 1, "check/look/reader": 1 }, result: 3 } }));

test("a var from the command line takes the type of the one that it replaces", async () => {
  const { project } = await built(WITH_VARS, { vars: { rounds: "5", judges: "reader, thinker" } });

  expect(project.settings.vars).toMatchObject({ rounds: 5, judges: ["reader", "thinker"] });
  await expect(built(WITH_VARS, { vars: { rounds: "many" } })).rejects.toThrow('"rounds" must be a number');
  await expect(built(WITH_VARS, { vars: { round: "1" } })).rejects.toThrow('Did you mean "rounds"?');
});

test("`roles` builds roles that only a field of type role can name", () =>
  play(
    {
      ".opc/flows/ship.yaml": `
        roles: [mobile]
        steps:
          - { id: pick, agent: thinker, output: { judges: [role] } }
          - id: look
            review: \${{ steps.pick.output.judges }}`,
    },
    { answers: { pick: { output: { judges: ["mobile"] } } }, expect: { status: "done", calls: { "look/mobile": 1 } } },
  ));

test.each([
  ["nested too deeply", "[".repeat(500_000), /nested more than the limit of 100 deep/],
  [
    "an alias bomb",
    `- &a0 [a, a]\n${[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `- &a${n} [${`*a${n - 1}, `.repeat(9)}]\n`).join("")}`,
    /alias count/,
  ],
])("YAML that a run is given is refused by name when it is %s", async (_, text, message) => {
  await expect(parseYaml(text)).rejects.toThrow(message);
});
