import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "#support/project.ts";

const NAMES = ["test", "test-plan", "smoke-test", "spec"];

test("no generated script is taken for one of the project's tests, and each still runs", () => {
  const flows = NAMES.map((name) => [`.opc/flows/${name}.yaml`, "steps:\n  - run: echo ran\n"]);
  const sandbox = project(Object.fromEntries(flows));
  sandbox.must("install", "claude");

  const { exit, stdout } = sandbox.exec(process.execPath, ["--test", "--test-reporter=tap"]);

  expect(stdout).toContain("# tests 0");
  expect(exit).toBe(0);
  const foundByJest = /(^|[./])(spec|test)\.js$/;
  expect(readdirSync(sandbox.root, { recursive: true }).filter((path) => foundByJest.test(path))).toEqual([]);
  for (const name of NAMES) expect(sandbox.json(["run", name]).status).toBe("done");
});
