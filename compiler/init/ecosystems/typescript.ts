/** The type check of a project that has no script for it. */
import { posix } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { type Folder, shellWord, valueAt } from "../folder.ts";

const BUILD_MODE = /tsc (.* )?(-b|--build)\b/;

function readConfig(folder: Folder, file: string): { references: string[]; isEmpty: boolean } {
  const config: unknown = parseJsonc(folder.read(file));
  const list = (key: string): unknown[] | undefined => {
    const value = valueAt(config, key);
    return Array.isArray(value) ? value : undefined;
  };
  const references = (list("references") ?? []).map((reference) => {
    const path = posix.normalize(String(valueAt(reference, "path")));
    return path.endsWith(".json") ? path : posix.join(path, "tsconfig.json");
  });
  const lists = [list("files"), list("include")].filter((given) => given !== undefined);
  return { references, isEmpty: lists.length > 0 && lists.flat().length === 0 };
}

/** Outside build mode, `tsc` does not follow references, so a tsconfig that holds nothing else always passes. */
export function checksNoFile(folder: Folder, script: string): boolean {
  const readsRootConfig =
    /^(vue-)?tsc\b[^;&|]*$/.test(script) && !/\s(-p|--project) (?!\.(\s|$)|(\.\/)?tsconfig\.json)/.test(script);
  return readsRootConfig && !BUILD_MODE.test(script) && readConfig(folder, "tsconfig.json").isEmpty;
}

export function typeCheckOf(folder: Folder, compiler: string, scripts: string[]): string | undefined {
  if (!folder.has("tsconfig.json")) return undefined;
  const { references, isEmpty } = readConfig(folder, "tsconfig.json");
  if (references.length === 0) return isEmpty ? undefined : `${compiler} --noEmit`;

  // Build mode writes output, so it is for projects that already use it, or whose parts need each other's output.
  const needsBuild = !isEmpty || references.some((file) => readConfig(folder, file).references.length > 0);
  if (needsBuild || scripts.some((script) => BUILD_MODE.test(script))) return `${compiler} -b`;
  return references.map((file) => `${compiler} -p ${shellWord(file)} --noEmit`).join(" && ");
}
