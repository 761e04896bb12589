import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runTests } from "../../compiler/cli/test/run-tests.ts";
import { compile } from "../../compiler/compile.ts";
import { folder } from "../support/project.ts";
import { REPOSITORY } from "../support/sandbox.ts";
import { blocksOf, filesAround } from "./blocks.ts";

const SETTINGS = { ".opc/opc.yaml": "version: 1\nvars: { test: npm test, lint: npm run lint }\n" };

const pagesIn = (path) =>
  readdirSync(join(REPOSITORY, path))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(path, name));

// The examples of diagnostics.md are the cases in test/diagnostics.
const pages = [...pagesIn("."), ...pagesIn("docs")].filter((page) => page !== "docs/diagnostics.md");
const examples = pages.flatMap((page) => {
  const blocks = blocksOf(readFileSync(join(REPOSITORY, page), "utf8"));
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
