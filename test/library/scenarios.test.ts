import { expect, test } from "vitest";
import { runTests } from "#compiler/scenarios/run-tests.ts";
import { folder } from "#support/project.ts";
import { libraryItems } from "./library.ts";

test("the library's scenarios pass, and take every route of every flow and runbook", async () => {
  const project = folder({ ".opc/opc.yaml": { version: 1 } }, { git: false });
  const tests = libraryItems("tests");
  const files = tests.map(({ path }) => path);

  const { scenarios, routes } = await runTests(project.root, files);

  expect(scenarios.filter(({ passed }) => !passed)).toEqual([]);
  expect(routes.untaken).toEqual([]);
  // Routes are counted only in what some scenario plays, so nothing may be left out of them.
  const items = [...libraryItems("flows"), ...libraryItems("runbooks")];
  const played = new Set(tests.map(({ source }) => source.flow));
  const calledBy = ({ flow, units = [], steps = [] }) => [flow ?? [], units, steps.flatMap(calledBy)].flat();
  for (const name of played)
    for (const called of calledBy(items.find((item) => item.name === name).source))
      if (!called.includes("${{")) played.add(called);
  expect(items.map(({ name }) => name).filter((name) => !played.has(name))).toEqual([]);
});
