import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { runTests } from "#compiler/scenarios/run-tests.ts";
import { folder } from "#support/project.ts";
import { blocksOf, filesAround } from "./blocks.ts";
import { PAGES, readPage } from "./pages.ts";

const SETTINGS = { ".opc/opc.yaml": "version: 1\nvars: { test: npm test, lint: npm run lint }\n" };

// The examples of diagnostics.md are the cases in test/compiler/diagnostics.
const pages = PAGES.filter((page) => page !== "docs/diagnostics.md");
const examples = pages.flatMap((page) => {
  const blocks = blocksOf(readPage(page));
  return blocks.map((block) => [`${page}:${block.line}`, block, filesAround(block, blocks)]);
});

test.each(examples)("the YAML at %s works", async (_, { path, fails }, files) => {
  const sandbox = folder({ ...SETTINGS, ...files }, { git: false });

  const { diagnostics } = await compile(sandbox.root);

  const errors = diagnostics.filter(({ severity, code }) => severity === "error" || code === fails);
  expect(errors).toMatchObject(fails ? [{ code: fails }] : []);
  if (!path.startsWith(".opc/tests/")) return;
  const { scenarios } = await runTests(sandbox.root, [sandbox.path(path)]);
  expect(scenarios).toMatchObject([{ passed: true, failures: [] }]);
});
