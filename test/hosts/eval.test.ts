import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { outcomeOf } from "#compiler/evals/batch.ts";
import { loadCases } from "#compiler/evals/cases.ts";
import { planCases } from "#compiler/evals/plan.ts";
import { project } from "#support/project.ts";
import { blocksOf } from "../end-to-end/docs/blocks.ts";
import { readPage } from "../end-to-end/docs/pages.ts";
import { projectOn } from "./calls.ts";

const GATE = { ".opc/gates/ready.yaml": { checks: [{ run: "exit 1" }, { id: "code", review: "reader" }] } };
const sum = (body, expected) => ({
  description: "A hint for people.",
  gate: "ready",
  before: { "sum.js": "// Nothing yet.\n", "old.js": "// Unused.\n" },
  change: { "sum.js": `export const sum = (a, b) => ${body};\n`, "old.js": null },
  expect: expected,
});
const PAIR = {
  ...GATE,
  ".opc/evals/sum-hollow.yaml": sum("a - b", "fail"),
  ".opc/evals/sum-sound.yml": sum("a + b", ["pass", "iterate"]),
};

const CLEAN = { answer: { summary: "Read it.", findings: [] } };
const FAULT = { severity: "critical", problem: "It subtracts.", location: "sum.js:1", why: "Wrong.", fix: "Add." };

/** A reviewer that reads the diff that its prompt points to. */
function careful({ prompt }) {
  const diff = readFileSync(/The diff is in (.+)/.exec(prompt)[1], "utf8");
  return diff.includes("a - b") ? { answer: { summary: "Read it.", findings: [FAULT] } } : CLEAN;
}

async function pairOn(host, script) {
  const { sandbox, model } = await projectOn(host, script);
  sandbox.writeAll(PAIR);
  sandbox.commit();
  return { sandbox, model, evaluate: (...args) => sandbox.startOpc(["eval", ...args]).done };
}

test.each(["claude", "codex"])("on %s, it makes the calls that it announced, and gives nothing away", async (host) => {
  const { sandbox, model, evaluate } = await pairOn(host, careful);
  const { exit, stdout, stderr } = await evaluate("--json");

  expect(stderr).toMatch(/^2 cases, each judged 3 times: 6 paid agent calls/);
  expect({ exit, ...JSON.parse(stdout) }).toMatchObject({ exit: 0, complete: true, right: 2, drift: null });
  expect(model.requests).toHaveLength(6);
  expect(model.requests[0].prompt).toContain("old.js (deleted)");
  for (const { prompt } of model.requests) expect(prompt).not.toMatch(/sum-hollow|sum-sound|A hint for people/);
  expect(sandbox.git("status", "--short")).toBe("");
});

test("a reviewer that approves everything is wrong, and the report shows what drifted", async () => {
  let reviewer = careful;
  const { sandbox, model, evaluate } = await pairOn("claude", (request) => reviewer(request));
  await evaluate();
  reviewer = () => CLEAN;
  sandbox.write(".opc/roles/reader.yaml", { instructions: "Be kind.", model: { claude: "claude-opus-4-6" } });
  expect((await evaluate()).exit).toBe(1);

  const { exit, stdout } = await evaluate("--report");
  expect(exit).toBe(0);
  expect(stdout).toMatch(/wrong +sum-hollow: deserves fail; got pass, pass, pass/);
  expect(stdout).toContain("outcome: right -> wrong (sum-hollow)");
  expect(stdout).toMatch(/model: \S+ -> claude-opus-4-6 \(every case\)/);
  expect(stdout).toContain("prompt: changed for ready/code (every case)");
  expect(model.requests).toHaveLength(12);

  const { batch, drift } = sandbox.json(["eval", "--report"]);
  sandbox.write(`.opc/runs/evals/${batch}/batch.json`, "{");
  expect(sandbox.json(["eval", "--report"])).toMatchObject({
    batch: drift.since,
    notices: [expect.stringContaining(batch)],
  });
  expect(sandbox.json(["audit"])).toMatchObject({ exit: 0, unreadable: [] });
});

test("an unreliable first case ends the batch, keeps the raw output and is not reported as the last", async () => {
  const { sandbox, model, evaluate } = await pairOn("codex", () => ({ text: "Looks good to me." }));
  const { exit, stdout } = await evaluate("--json");

  const { batch, ...outcome } = JSON.parse(stdout);
  expect({ exit, ...outcome }).toMatchObject({ exit: 1, complete: false, unreliable: 1, wrong: 0 });
  expect(model.requests).toHaveLength(3);
  const kept = sandbox.path(`.opc/runs/evals/${batch}/cases/sum-hollow/1/agents`);
  const outputs = readdirSync(kept, { recursive: true }).filter((name) => name.endsWith(".out"));
  expect(readFileSync(join(kept, outputs[0]), "utf8")).toContain("Looks good to me.");
  expect(sandbox.must("eval", "--report").stdout).toContain("no complete batch yet");
});

test("a refused key is no verdict on the reviewers", async () => {
  const { evaluate } = await pairOn("claude", () => ({ status: 401, message: "Key expired." }));
  const { exit, stderr } = await evaluate();
  expect(exit).toBe(1);
  expect(stderr).toMatch(/not signed in.*Key expired.*The batch is incomplete/s);
});

test.each([
  [["fail", "fail", "pass"], "right"],
  [["fail", "fail", undefined], "right"],
  [["fail", "pass", "iterate"], "wrong"],
  [["fail", "pass", undefined], "wrong"],
  [["fail", undefined, undefined], "unreliable"],
])("where a fail is deserved, %j is %s", (verdicts, outcome) => {
  const trials = verdicts.map((verdict) => ({ verdict }));
  expect(outcomeOf(["fail"], trials)).toBe(outcome);
});

test("the library's cases come in pairs, and they and the manual's reach their reviewers", async () => {
  const [{ path, text }] = blocksOf(readPage("docs/evals.md"));
  const { root } = project({ [path]: text });
  const shipped = loadCases(root, ["code-review", "staged"]);
  const planned = await planCases(root, [...shipped, ...loadCases(root, [])]);

  const reviewers = new Set(planned.flatMap((one) => one.reviewers.map(({ address }) => address.split("/").at(-1))));
  expect([...reviewers].sort()).toEqual(["backend", "security", "skeptic-owner", "substance", "works"]);
  const halves = (half) => shipped.filter(({ name }) => name.endsWith(half));
  const question = ({ subject, inputs, before }) => ({ subject, inputs, before });
  expect(halves("-hollow").map(question)).toEqual(halves("-sound").map(question));
  expect(halves("-hollow").flatMap((one) => one.expect)).toEqual(halves("-sound").map(() => "fail"));
});

describe("bad input is refused before any call", () => {
  const sound = sum("a + b", "pass");
  test.each([
    ["a verdict that no change deserves", { ...sound, expect: "blocked" }, /blocked/],
    ["a path outside the project", { ...sound, change: { "../a.js": "" } }, /not a plain path/],
    ["an unknown gate", { ...sound, gate: "redy" }, /Did you mean "ready"/],
    ["a gate without reviewers", { ...sound, gate: "verify" }, /calls no reviewer/],
    ["an unknown input", { ...sound, inputs: { colour: "red" } }, /inputs do not fit/],
    ["a flow without a step", { ...sound, gate: undefined, flow: "review" }, /`flow` and `step`/],
    [
      "a step behind an output",
      { ...sound, gate: undefined, flow: "build-verify", step: "review", inputs: { task: "Add" } },
      /spec\/write/,
    ],
  ])("%s", (_, written, message) => {
    const { exit, stderr } = project({ ...GATE, ".opc/evals/a.yaml": written }).opc(["eval"]);
    expect(stderr).toMatch(message);
    expect(stderr).toContain(".opc/evals/a.yaml");
    expect(exit).toBe(2);
  });

  test("no cases, or a name that is nearly right", () => {
    const sandbox = project();
    expect(sandbox.opc(["eval"]).stderr).toContain("`opc eval code-review`");
    expect(sandbox.opc(["eval", "stagd"]).stderr).toContain('Did you mean "staged"');
  });
});
