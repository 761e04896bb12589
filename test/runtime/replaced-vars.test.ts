import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "#support/project.ts";

const FILES = {
  ".opc/opc.yaml": { version: 1, vars: { test: "false", level: "high" } },
  ".opc/gates/ready.yaml": { checks: [{ run: "true" }] },
  ".opc/flows/ship.yaml": `
    steps:
      - run: \${{ vars.test }}
      - gate: ready
  `,
};

const evidenceOf = (sandbox) =>
  sandbox.exists(".opc/runs/.evidence") ? readdirSync(sandbox.path(".opc/runs/.evidence")) : [];

test("every summary of a run shows the vars that were replaced", () => {
  const sandbox = project(FILES);
  const state = sandbox.json(["start", "ship", "--var", "test=true"]);

  expect(state).toMatchObject({ status: "done", vars: { test: "true" } });
  expect(sandbox.must("status").stdout).toContain("--var test=true");
  expect(sandbox.must("report", "--format", "markdown").stdout).toContain("--var test=true");
  sandbox.must("report", "--out", "../page.html");
  expect(sandbox.read("../page.html")).toContain("--var test=true");
  expect(evidenceOf(sandbox)).toEqual([]);
});

test("a gate's pass with a replaced var is no evidence, even where the gate does not read the var", () => {
  const sandbox = project(FILES);

  expect(sandbox.must("gate", "ready", "--var", "level=low").stdout).toContain("--var level=low");
  expect(evidenceOf(sandbox)).toEqual([]);
  sandbox.must("gate", "ready");
  expect(evidenceOf(sandbox)).not.toEqual([]);
});
