import { readPackageFile } from "../../package-files.ts";

/** One top-level declaration of the engine. */
export interface Helper {
  name: string;
  code: string;
  uses: string[];
}

export const HELPERS_FILE = "dist/engine.json";

let helpers: Map<string, Helper> | undefined;

export function engineHelpers(): Map<string, Helper> {
  helpers ??= new Map((JSON.parse(readPackageFile(HELPERS_FILE)) as Helper[]).map((helper) => [helper.name, helper]));
  return helpers;
}

/** The code of these helpers and of all that they use, in the engine's own order. */
export function helperCode(wanted: Iterable<string>): string[] {
  const needed = new Set(wanted);
  for (const name of needed) {
    const helper = engineHelpers().get(name);
    if (!helper) throw new Error(`The engine has no helper called "${name}".`);
    for (const used of helper.uses) needed.add(used);
  }
  return [...engineHelpers().values()].filter(({ name }) => needed.has(name)).map(({ code }) => code);
}
