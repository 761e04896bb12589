import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { REPOSITORY } from "#support/sandbox.ts";

/** The folders of dist-templates/, lowest first. */
const LAYERS = "protocol engine policy system workspace scans runtime hosts hooks views fleet board cli".split(" ");
const PURE = ["protocol", "engine", "policy"];
const PHASES = ["diagnostics", "load", "resolve", "check", "emit"];
const MOST_RUNTIME_LINES = 4500;

const layer = (name) => `dist-templates/${name}/`;
const compiler = (name) => `compiler/${name}/`;
const under = (target, folders) => folders.some((folder) => target.startsWith(folder));

function sourcesOf(folder) {
  const names = readdirSync(join(REPOSITORY, folder), { recursive: true }).filter((name) => name.endsWith(".ts"));
  expect(names).not.toEqual([]);
  return names.map((name) => ({
    path: folder + name.replaceAll(sep, "/"),
    text: readFileSync(join(REPOSITORY, folder, name), "utf8"),
  }));
}

/** A path from the repository's root, or a package's name. */
function targetOf(path, specifier) {
  if (specifier.startsWith(".")) return posix.join(path, "..", specifier);
  if (specifier.startsWith("#compiler/")) return specifier.slice(1);
  return specifier.startsWith("#") ? `dist-templates/${specifier.slice(1)}` : specifier;
}

/** Each import under `folder`, as `FILE -> TARGET`, for which `isWrong(TARGET, SPECIFIER)` holds. */
function importsOf(folder, isWrong) {
  return sourcesOf(folder).flatMap(({ path, text }) =>
    ts
      .preProcessFile(text)
      .importedFiles.filter(({ fileName }) => isWrong(targetOf(path, fileName), fileName))
      .map(({ fileName }) => `${path} -> ${fileName}`),
  );
}

test("every folder of dist-templates has its place in the order", () => {
  expect(readdirSync(join(REPOSITORY, "dist-templates")).sort()).toEqual([...LAYERS, "library"].sort());
});

test.each(LAYERS)("%s imports only lower layers, and never the engine or the compiler", (name) => {
  const allowed = [name, ...LAYERS.slice(0, LAYERS.indexOf(name)).filter((lower) => lower !== "engine")].map(layer);
  const isOurs = (target) => under(target, ["dist-templates/", "compiler/"]);

  expect(importsOf(layer(name), (target) => isOurs(target) && !under(target, allowed))).toEqual([]);
});

test.each(PURE)("%s imports nothing of Node's", (name) => {
  expect(importsOf(layer(name), (target) => target.startsWith("node:"))).toEqual([]);
});

test("the engine imports no package, as a script must stand alone", () => {
  expect(importsOf(layer("engine"), (target) => !under(target, [layer("engine"), layer("protocol")]))).toEqual([]);
});

test("the compiler does not import the engine", () => {
  expect(importsOf("compiler/", (target) => target.startsWith(layer("engine")))).toEqual([]);
});

test.each([...LAYERS.map(layer), "compiler/"])("%s names other layers by their aliases", (folder) => {
  const leaves = (target, specifier) => specifier.startsWith(".") && !under(target, [folder, "schemas/"]);

  expect(importsOf(folder, (target, specifier) => leaves(target, specifier) && target !== "package.json")).toEqual([]);
});

test.each(PHASES)("the phase %s imports no later phase, and nothing that installs or starts a program", (phase) => {
  const earlier = PHASES.slice(0, PHASES.indexOf(phase) + 1).map(compiler);
  const isLater = (target) => /^compiler\/.+\//.test(target) && !under(target, earlier);
  const startsPrograms = (target) => ["node:child_process", "execa"].includes(target);

  expect(importsOf(compiler(phase), (target) => isLater(target) || startsPrograms(target))).toEqual([]);
});

test.each(PHASES.slice(0, -1))("the phase %s takes only protocol, policy and system", (phase) => {
  const allowed = ["protocol", "policy", "system"].map(layer);

  expect(importsOf(compiler(phase), (to) => to.startsWith("dist-templates/") && !under(to, allowed))).toEqual([]);
});

test("nothing else in the compiler imports its command line", () => {
  const importers = importsOf("compiler/", (target) => under(target, [compiler("cli"), layer("cli")]));

  expect(importers.filter((line) => !line.startsWith(compiler("cli")))).toEqual([]);
});

test("only `opc lsp` loads the language server", () => {
  const importers = importsOf("compiler/", (target) => under(target, [compiler("editor"), "vscode-"]));

  expect(importers.filter((line) => !under(line, [compiler("editor"), "compiler/cli/lsp.ts "]))).toEqual([]);
});

test("the runtime stays small", () => {
  const lines = sourcesOf(layer("runtime")).reduce((sum, { text }) => sum + text.split("\n").length - 1, 0);

  expect(lines).toBeLessThanOrEqual(MOST_RUNTIME_LINES);
});
