import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runTests } from "#compiler/scenarios/run-tests.ts";
import { project } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";

const CASES = join(REPOSITORY, "test/engine/cases");

// Each folder is laid over the starter's .opc/, and the scenarios in its tests/ run against the compiled scripts.
test.each(readdirSync(CASES))("%s", async (name) => {
  const sandbox = project({}, { git: false });
  cpSync(join(CASES, name), sandbox.path(".opc"), { recursive: true });
  const files = readdirSync(sandbox.path(".opc/tests")).map((file) => sandbox.path(`.opc/tests/${file}`));

  const { scenarios } = await runTests(sandbox.root, files);

  expect(scenarios).toHaveLength(files.length);
  expect(scenarios.filter(({ passed }) => !passed).map(({ name, failures }) => ({ name, failures }))).toEqual([]);
});
