import { resolve } from "node:path";
import { expect, test } from "vitest";
import { hostsInUse } from "#compiler/init/hosts.ts";
import { recognise } from "#compiler/init/recognise.ts";
import { folder } from "#support/project.ts";
import { PROJECTS } from "./projects.ts";

test.each(Object.entries(PROJECTS))("%s", (_, { files, kinds, commands, said }) => {
  const found = recognise(folder(files, { git: false }).root);

  expect(found.commands).toEqual(commands);
  if (kinds !== undefined) expect(found.kinds.join()).toBe(kinds);
  if (said) expect(found.notes.join("\n")).toContain(said);
});

test("the type check of a tsconfig of references fails on a type error in any of them", () => {
  const box = folder(
    {
      "package.json": { devDependencies: { typescript: "5" } },
      "tsconfig.json": { files: [], references: [{ path: "a" }, { path: "b" }] },
      "a/tsconfig.json": { compilerOptions: { composite: true, types: [] } },
      "a/a.ts": "export const a: number = 1;\n",
      "b/tsconfig.json": { compilerOptions: { composite: true, types: [] } },
      "b/b.ts": 'export const b: number = "one";\n',
    },
    { git: false },
  );
  const command = recognise(box.root).commands.typecheck.replaceAll("npx tsc", '"$0"');

  expect(box.exec("sh", ["-c", `${command} || echo failed`, resolve("node_modules/.bin/tsc")]).stdout).toMatch(
    /b\.ts.*TS2322[\s\S]*failed/,
  );
  expect(box.exists("a/a.js")).toBe(false);
});

test.each([
  ["lists nothing", "true", "passed"],
  ["lists a file", "echo a.go", "a.go\nfailed"],
  ["is missing", "return 127", "failed"],
])("Go's format check, when gofmt %s", (_, gofmt, printed) => {
  const box = folder({ "go.mod": "" }, { git: false });
  const script = `gofmt() { ${gofmt}; }; ${recognise(box.root).commands.format_check} && echo passed || echo failed`;

  expect(box.exec("sh", ["-c", script]).stdout.trim()).toBe(printed);
});

test.each([
  [{}, ["claude"]],
  [{ ".codex": "", "AGENTS.md": "" }, ["claude"]],
  [{ "CLAUDE.md": "", ".cursorrules": "" }, ["claude", "cursor"]],
  [{ ".codex/config.toml": "" }, ["codex"]],
  [{ "GEMINI.md": "", ".github/copilot-instructions.md": "", "opencode.json": "" }, ["gemini", "copilot", "opencode"]],
  // These are for GitHub itself, and for the Gemini that reviews pull requests there.
  [{ ".github/workflows/ci.yml": "", ".gemini/config.yaml": "" }, ["claude"]],
  [{ ".cursor/rules/a.mdc": "", ".claude/settings.json": "{}" }, ["claude", "cursor"]],
])("a project with %j uses %j", (files, hosts) => {
  expect(hostsInUse(folder(files, { git: false }).root)).toEqual(hosts);
});
