import { basename, extname, join, resolve } from "node:path";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { filesAt } from "../store/files-at.ts";

export const TESTS_FOLDER = ".opc/tests";

/** The files of the scenarios that are named, or of all. */
export function findScenarios(root: string, names: string[]): string[] {
  const all = filesAt(root, TESTS_FOLDER)
    .filter((path) => /\.ya?ml$/i.test(path))
    .map((path) => join(root, path));
  return names.length === 0 ? all : [...new Set(names.flatMap((name) => filesCalled(name, all)))];
}

/** By its name, or by its path as a shell completes it. */
function filesCalled(name: string, all: readonly string[]): string[] {
  const nameOf = (file: string): string => basename(file, extname(file));
  const found = all.filter((file) => nameOf(file) === name || basename(file) === name || file === resolve(name));
  if (found.length > 0) return found;
  const hint = didYouMean(name, all.map(nameOf)) ?? "Run `opc test` alone to play them all.";
  throw new OpcError("unknown-name", `There is no scenario called "${name}" in ${TESTS_FOLDER}/. ${hint}`, EXIT.usage);
}
