import { expect, test } from "vitest";
import { parse } from "yaml";
import { lintersToTell } from "#compiler/init/linters.ts";
import { recognise } from "#compiler/init/recognise.ts";
import { filesOf, folder } from "#support/project.ts";

const SCRIPTS = { scripts: { test: "vitest", lint: "eslint .", "type-check": "tsc" } };
const scriptsOf = (tool) => ({ test: `${tool} test`, lint: `${tool} run lint`, typecheck: `${tool} run type-check` });

test.each([
  ["npm", { "package.json": SCRIPTS }, scriptsOf("npm")],
  ["pnpm", { "package.json": SCRIPTS, "pnpm-lock.yaml": "" }, scriptsOf("pnpm")],
  ["yarn", { "package.json": SCRIPTS, "yarn.lock": "" }, scriptsOf("yarn")],
  ["yarn", { "package.json": { ...SCRIPTS, packageManager: "yarn@4.1.0" } }, scriptsOf("yarn")],
  ["npm", { "package.json": `\uFEFF${JSON.stringify(SCRIPTS)}\r\n` }, scriptsOf("npm")],
  ["npm", { "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, {}],
  [
    "npm",
    { "package.json": { devDependencies: { typescript: "5" } }, "tsconfig.json": "{}" },
    { typecheck: "npx tsc --noEmit" },
  ],
  ["Python", { "requirements.txt": "requests\n" }, { test: "pytest" }],
  [
    "Python",
    { "pyproject.toml": "[tool.ruff]\n[tool.mypy]\n", "uv.lock": "" },
    { test: "uv run pytest", lint: "uv run ruff check .", typecheck: "uv run mypy ." },
  ],
  ["Go", { "go.mod": "module x\n" }, { test: "go test ./...", lint: "go vet ./..." }],
  ["Rust", { "Cargo.toml": "" }, { test: "cargo test", lint: "cargo clippy", typecheck: "cargo check" }],
  ["Make", { Makefile: "lint := no\r\nall check: x\r\n\ttrue\r\n" }, { test: "make check" }],
  ["Make,Go", { Makefile: "test:\n\ttrue\n", "go.mod": "" }, { test: "make test", lint: "go vet ./..." }],
  ["", { "README.md": "" }, {}],
])("recognises %s from %j", (kinds, files, commands) => {
  const found = recognise(folder(files, { git: false }).root);

  expect([found.kinds.join(), found.commands]).toEqual([kinds, commands]);
});

test("leaves a built project whose scenario passes and whose gate runs the project's tests", () => {
  const box = folder({ "package.json": { scripts: { test: "echo 2 failing && exit 1" } } });

  expect(box.must("init").stdout).toMatch(/test: +npm test[\s\S]*Next:\n {2}opc test/);

  expect(parse(box.read(".opc/opc.yaml"))).toMatchObject({
    use: { flows: ["build-verify", "review"], policies: ["safety"] },
    vars: { test: "npm test", lint: "", typecheck: "" },
  });
  for (const file of ["opc.yaml", "flows/ship.yaml", "tests/fixes-a-finding.yaml"]) {
    const [, schema] = /^# yaml-language-server: \$schema=(.+)/.exec(box.read(`.opc/${file}`));
    expect(box.exists(`.opc/${file}/../${schema}`), file).toBe(true);
  }
  expect(box.must("build").stdout).toContain("is up to date");
  expect(box.json(["test"])).toMatchObject({ exit: 0, passed: 1 });
  expect(box.json(["gate", "verify"]).findings).toMatchObject([{ problem: expect.stringContaining("2 failing") }]);
});

test("says what it did not find, and which tools would trip over generated files", () => {
  const { stdout } = folder({ "eslint.config.js": "" }, { git: false }).must("init");

  expect(stdout).toContain("Found no test command. Set `vars.test`");
  expect(stdout).toContain('ESLint: in eslint.config.*, add { ignores: [".opc/", ".claude/"');
});

test.each([
  [{ ".eslintrc.json": "{}" }, []],
  [{ "package.json": { devDependencies: { prettier: "3" } } }, ["Prettier"]],
  [{ ".prettierrc.yaml": "", "biome.jsonc": "{}" }, ["Prettier", "Biome"]],
])("the linters to tell in %j are %j", (files, tools) => {
  expect(lintersToTell(folder(files, { git: false }).root).map(({ tool }) => tool)).toEqual(tools);
});

test.each([
  [{ ".opc/opc.yml": "version: 1\n" }, "exists"],
  [{ ".opc/flows/ship.yaml": "# Mine\n" }, "exists"],
  [{ "package.json": "{" }, "invalid-package"],
])("writes nothing beside %j", (files, code) => {
  const box = folder(files, { git: false });
  const before = filesOf(box);

  expect(box.json(["init"]).error.code).toBe(code);
  expect(filesOf(box)).toEqual(before);
});
