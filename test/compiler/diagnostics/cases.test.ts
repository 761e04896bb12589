import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { renderDiagnostics } from "#compiler/diagnostics/render.ts";
import { unmatchedGlobs } from "#compiler/store/unmatched-globs.ts";
import { project } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";
import { CASES, caseNames, catalogue, EXPECTED, SETUP } from "./cases.ts";
import { diagnosticsPage } from "./page.ts";

test.each(caseNames())("%s", async (name) => {
  const [source, sandbox] = [join(CASES, name), project({}, { git: false })];
  const filter = (path) => ![EXPECTED, SETUP].includes(basename(path));
  cpSync(source, sandbox.path(".opc"), { recursive: true, filter });
  if (existsSync(join(source, SETUP))) (await import(join(source, SETUP))).default(sandbox);

  const { diagnostics, sources, files } = await compile(sandbox.root);
  diagnostics.push(...(await unmatchedGlobs(sandbox.root, sources.globs)));

  expect(diagnostics.map(({ code }) => code)).toContain(name.split("--")[0]);
  expect(files === undefined).toBe(diagnostics.some(({ severity }) => severity === "error"));
  // A script's exact size changes with every edit to the engine.
  const text = renderDiagnostics(diagnostics, sources, { isTTY: false }).replace(/be 10\d\d KiB/, "be 1000 KiB");
  await expect(text).toMatchFileSnapshot(join(source, EXPECTED));
});

test("every diagnostic has a code of its own, and a case of that name", () => {
  const codes = catalogue.map(({ code }) => code);

  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
  expect(codes.filter((code) => !caseNames().includes(code))).toEqual([]);
});

test("docs/diagnostics.md is current", async () => {
  await expect(diagnosticsPage()).toMatchFileSnapshot(join(REPOSITORY, "docs/diagnostics.md"));
});
