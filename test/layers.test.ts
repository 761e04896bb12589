import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { REPOSITORY } from "#support/sandbox.ts";

const [PROTOCOL, ENGINE, RUNTIME] = ["protocol", "engine", "runtime"].map((name) => `dist-templates/${name}/`);
const PHASES = ["diagnostics", "load", "resolve", "check", "emit"].map((name) => `compiler/${name}/`);

/** Each import under `layer`, as `FILE -> TARGET`, for which `isWrong(TARGET)` holds. */
function importsOf(layer, isWrong) {
  const files = readdirSync(join(REPOSITORY, layer), { recursive: true }).filter((name) => name.endsWith(".ts"));
  expect(files).not.toEqual([]);
  return files.flatMap((name) =>
    ts
      .preProcessFile(readFileSync(join(REPOSITORY, layer, name), "utf8"))
      .importedFiles.map(({ fileName }) =>
        fileName.startsWith(".") ? posix.join(layer, name, "..", fileName) : fileName,
      )
      .filter(isWrong)
      .map((target) => `${layer}${name} -> ${target}`),
  );
}

const under = (target, ...folders) => folders.some((folder) => target.startsWith(folder));

test("the protocol imports no other layer, and nothing of Node's", () => {
  expect(importsOf(PROTOCOL, (target) => under(target, "compiler/", RUNTIME, ENGINE, "node:"))).toEqual([]);
});

test("the engine imports only the protocol", () => {
  expect(importsOf(ENGINE, (target) => !under(target, ENGINE, PROTOCOL))).toEqual([]);
});

test("the runtime imports neither the compiler nor the engine", () => {
  expect(importsOf(RUNTIME, (target) => under(target, "compiler/", ENGINE))).toEqual([]);
});

test.each(PHASES)("%s imports no later phase, and nothing that installs or starts a program", (phase) => {
  const later = PHASES.slice(PHASES.indexOf(phase) + 1);
  const edge = ["compiler/cli/", "compiler/install/", "compiler/bundle/", "node:child_process", "execa"];

  expect(importsOf(phase, (target) => under(target, ...later, ...edge))).toEqual([]);
});

test("installing does not import the command line", () => {
  expect(importsOf("compiler/install/", (target) => under(target, "compiler/cli/"))).toEqual([]);
});
