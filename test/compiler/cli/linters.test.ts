import { join } from "node:path";
import { pathToFileURL } from "node:url";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { withEslintIgnores } from "#compiler/init/eslint-config.ts";
import { excludeFromLinters } from "#compiler/init/linters.ts";
import { filesOf, folder } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";

test.each([
  ["a.mjs", "export default [\n  // Ours\n  { name: 'a' },\n]\n"],
  ["a.mjs", 'const all = [{ name: "a" }];\r\n\r\nexport default all;\r\n'],
  ["a.mjs", `export default [{ name: "a", files: ["${"long/".repeat(8)}"] }];\n`],
  ["a.mjs", 'const defineConfig = (all) => all;\nexport default defineConfig([{\n  name: "a",\n}]);\n'],
  ["a.mjs", 'const make = async () => [{ name: "a" }];\nexport default make();\n'],
  ["a.mjs", 'export default { name: "a" };\n'],
  ["a.mjs", 'export default [/* Ours */ { name: "a" }];\n'],
  ["a.cjs", 'module.exports = [{ name: "a" }];\n'],
  ["a.cjs", 'const make = () => [{ name: "a" }];\nmodule.exports = make();\n'],
])("an ESLint config gains the ignores and keeps its entries (%#)", async (name, text) => {
  const edited = withEslintIgnores(name, text, ["x/**"]);
  const box = folder({ [name]: edited }, { git: false });

  const exported = await (await import(pathToFileURL(box.path(name)).href)).default;

  expect(exported).toEqual([{ ignores: ["x/**"] }, expect.objectContaining({ name: "a" })]);
  expect(edited.includes("Ours")).toBe(text.includes("Ours"));
  expect(/(?<!\r)\n/.test(edited)).toBe(!text.includes("\r\n"));
});

test("the edit follows the style of the config", () => {
  expect(withEslintIgnores("a.ts", "import b from 'b'\n\nexport default [\n\tb,\n] satisfies C[]\n", ["x"])).toBe(
    "import b from 'b'\n\nexport default [\n\t{ ignores: ['x'] },\n\tb,\n] satisfies C[]\n",
  );
});

test.each([
  [{ ".eslintrc.json": "{}" }, []],
  [{ "package.json": { devDependencies: { prettier: "3" } } }, ["Prettier"]],
  [{ ".oxfmtrc.json": "{}" }, ["oxfmt"]],
  [{ ".prettierrc.yaml": "", "biome.jsonc": "{ /* ours */ }" }, ["Prettier", "Biome"]],
])("in %j, the tools that need an edit are %j, and only once", async (files, tools) => {
  const box = folder(files, { git: false });

  expect((await excludeFromLinters(box.root, [])).map(({ tool }) => tool)).toEqual(tools);
  expect(await excludeFromLinters(box.root, [])).toEqual([]);
});

test.each([
  [".fmtignore", true],
  [".gitignore", false],
])("a formatter's own --ignore-path %s is the file that is edited", async (file, ignoresSources) => {
  const box = folder({ "package.json": { scripts: { fmt: `prettier -c --ignore-path ${file} .` } } }, { git: false });

  await excludeFromLinters(box.root, []);

  expect(box.read(file)).toContain("/.claude/workflows/opc-*");
  expect(box.read(file).includes("/.opc/\n")).toBe(ignoresSources);
});

test("settings that cannot be edited are left alone, with advice", async () => {
  const box = folder({ "biome.json": "{", "eslint.config.js": 'export { default } from "b";\n' }, { git: false });
  const before = filesOf(box);

  const edits = await excludeFromLinters(box.root, []);

  expect(edits.map(({ advice }) => advice)).toEqual(Array(2).fill(expect.stringContaining(".opc/dist/**")));
  expect(filesOf(box)).toEqual(before);
});

test("ESLint is told to ignore all the code that a run leaves", async () => {
  const box = folder({ "eslint.config.mjs": "export default [];\n" });
  box.must("init");
  box.opc(["run", "ship", "--scenario", ".opc/tests/fixes-a-finding.yaml"]);

  const [{ ignores }] = (await import(pathToFileURL(box.path("eslint.config.mjs")).href)).default;
  const code = Object.keys(filesOf(box)).filter((path) => /^\.opc\/.*\.([cm]?js|json)$/.test(path));

  expect(code).toContainEqual(expect.stringMatching(/^\.opc\/runs\/.*script\.js$/));
  expect(code.filter((path) => !picomatch.isMatch(path, ignores, { dot: true }))).toEqual([]);
});

test("Biome and shellcheck pass after adoption, and Biome still judges the project's own files", () => {
  const box = folder({ "biome.json": '{\n\t"formatter": {}\n}\n', "a.js": "export const a = 1;\n" });
  const biome = () => box.exec(join(REPOSITORY, "node_modules/.bin/biome"), ["ci", "--colors=off", "."]);
  box.must("init");
  box.must("install");

  expect(biome()).toMatchObject({ exit: 0 });
  expect(box.exec("sh", ["-c", "shellcheck .claude/opc/*.sh"])).toMatchObject({ exit: 0 });
  box.write("a.js", "export   const a = 1;\n");
  expect(biome().exit).toBe(1);
});
