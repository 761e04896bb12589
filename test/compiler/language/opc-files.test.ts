import { expect, test, vi } from "vitest";
import { compile } from "#compiler/compile.ts";
import { Sources } from "#compiler/load/sources.ts";
import { resolve } from "#compiler/resolve/index.ts";
import { runTests } from "#compiler/scenarios/run-tests.ts";
import { scoreRunbooks } from "#protocol/runbook-scores.ts";
import { folder, project } from "#support/project.ts";
import { findRoot } from "#system/project.ts";

const SETTINGS = { ".opc/opc.yaml": "version: 1\nvars: { test: npm test }\n" };
const runbook = (keys) => ({
  ".opc/runbooks/ours.md": `---\nversion: 1\nid: ours\n${keys}\n---\nCheck plurals first.\n`,
});
const resolved = (files) => resolve(project({ ...SETTINGS, ...files }, { git: false }).root, new Sources(), {});

test.each([
  [String.raw`  - "/\blocale\s+\w+/i"`, [String.raw`/\blocale\s+\w+/i`]],
  [String.raw`  - "/\blocale\b/"   # a comment`, [String.raw`/\blocale\b/`]],
  [String.raw`  - "/\\blocale\\b/"`, [String.raw`/\blocale\b/`]],
  ["  - fix: crash\n\n  # a comment\n  - bug #12", ["fix: crash", "bug #12"]],
  [String.raw` [a b, "/x{1,2}\d/", 'c, d']`, ["a b", String.raw`/x{1,2}\d/`, "c, d"]],
])("a runbook's patterns %j are read as OPC reads them", (match, patterns) => {
  const keys = `title: Ours\nmatch:${match.startsWith(" [") ? "" : "\n"}${match}\nunits:\n- plan\ncreatedAt: 2026-04-19`;
  const [[path, text]] = Object.entries(runbook(keys));

  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    const { project, diagnostics } = resolved({ [path]: saved });
    expect(diagnostics).toEqual([]);
    expect(project.runbooks.get("ours").match.map(({ value }) => value)).toEqual(patterns);
  }
});

test("a raw pattern picks its runbook, whose title may hold a colon", async () => {
  const files = runbook(`title: Locales: add one\nmatch:\n  - "/\\blocale\\b/i"\nunits: [plan]`);

  const { manifest } = await compile(project({ ...SETTINGS, ...files }, { git: false }).root);

  expect(manifest.runbooks).toMatchObject([{ title: "Locales: add one" }]);
  expect(scoreRunbooks(manifest.runbooks, "Add a Locale")).toMatchObject([{ runbook: "ours", score: 5 }]);
  expect(scoreRunbooks(manifest.runbooks, "Add locales")).toEqual([]);
});

test("a pattern that is wrong is still an error, at its place", () => {
  const { diagnostics } = resolved(runbook(`match:\n  - "/\\d(/"\nunits: [plan]`));

  expect(diagnostics).toMatchObject([{ code: "bad-pattern", line: 5, column: 5 }]);
});

test.each([
  [
    "spec, design, plan, implement, code-review, fix, e2e-verify, accept, audit",
    "spec design plan build review mend e2e acceptance audit",
    [],
  ],
  ["implement-a, review-a, fix-a, implement-b, review-b, fix-b", "build review mend build review mend", []],
  ["plan, fix, review", "plan fix review mend", []],
  ["plan, polish", "plan build-verify", ["unit-stand-in"]],
])("the units %s run %s", (units, flows, warnings) => {
  const { project, diagnostics } = resolved(runbook(`flow: legacy-linear\nunits: [${units}]`));

  const { steps } = project.runbooks.get("ours").flow;
  expect(steps.map(({ flow }) => flow.value).join(" ")).toBe(flows);
  expect(diagnostics.map(({ code }) => code).filter((code) => code !== "check-left-out")).toEqual(warnings);
});

test("a flow of the project's comes before OPC's meaning, and a YAML runbook has none of it", () => {
  const own = resolved({ ...runbook("units: [implement]"), ".opc/flows/implement.yaml": "steps: [{ run: a }]" });
  const yaml = resolved({ ".opc/runbooks/ours.yaml": "units: [implement]" });

  expect(own.project.runbooks.get("ours").flow.steps).toMatchObject([{ flow: { value: "implement" } }]);
  expect(yaml.diagnostics).toMatchObject([{ code: "unknown-flow" }]);
});

test("what a review or acceptance finds reaches a role that can fix it", async () => {
  const finding = (severity, problem) => ({ findings: [{ severity, problem, why: "It matters.", fix: "Mend it." }] });
  const outcome = (met) => ({ output: { outcomes: [{ id: "plurals", met, proof: "One apples" }] } });
  const reviewer = "review/judge/reviewers/skeptic-owner";
  const sandbox = project(
    {
      ...SETTINGS,
      ...runbook("units: [review, fix]"),
      ".opc/runbooks/tested.md": "---\nversion: 1\nid: tested\nunits: [implement, test-execute, accept]\n---\n",
      ".opc/tests/a.yaml": {
        flow: "ours",
        inputs: { task: "Look over the locales" },
        changed: { "a.js": 1 },
        answers: { [reviewer]: [finding("critical", "It crashes"), finding("warning", "It is slow")] },
        expect: {
          calls: { [reviewer]: 2, "fix/mend/implement": 1 },
          prompts: { "fix/mend/implement": ["It crashes", "Check plurals first."], "mend/warnings/fix": "It is slow" },
        },
      },
      ".opc/tests/b.yaml": {
        flow: "tested",
        inputs: { task: "Add a locale" },
        answers: {
          "test-execute/execute": {
            output: { graphical: false, cases: [{ id: "CASE-1", passed: true, observed: "Fine" }] },
          },
          "acceptance/judge": [outcome(false), outcome(true)],
        },
        expect: { calls: { "build/implement": 2 }, prompts: { "build/implement": "One apples" } },
      },
    },
    { git: false },
  );

  const { scenarios } = await runTests(
    sandbox.root,
    ["a", "b"].map((name) => sandbox.path(`.opc/tests/${name}.yaml`)),
  );

  expect(scenarios.map(({ failures }) => failures)).toEqual([[], []]);
});

test("a role says when to pick it, and is told to give findings in place of a verdict", () => {
  const { project } = resolved({
    ".opc/roles/billing.md": `
      ---
      tags: [review, build]
      mandatory: true
      ---
      # Billing
      ## Identity
      Guards invoice totals.
      ## When to Include
      - Prices change
      - Taxes change.

      **Skip:**
      - Docs
      ## Output
      - \`VERDICT: WRONG\`
    `,
  });

  expect(project.roles.get("billing")).toMatchObject({
    access: "read",
    description: "Guards invoice totals. Include for: Prices change; Taxes change.",
    instructions: expect.stringMatching(/VERDICT: WRONG`\n\n.*Report each point as a finding/),
  });
  expect(project.settings.mandatory).toMatchObject([{ value: "billing" }]);
});

test("OPC's folder in a home is no project", ({ onTestFinished }) => {
  const sandbox = folder({ "../.opc/runbooks/ours.md": "" }, { git: false });
  vi.stubEnv("HOME", sandbox.home);
  onTestFinished(() => vi.unstubAllEnvs());

  expect(findRoot(sandbox.root)).toBeUndefined();
  sandbox.write("../.opc/opc.yaml", "version: 1\n");
  expect(findRoot(sandbox.root)).toBe(sandbox.home);
});
