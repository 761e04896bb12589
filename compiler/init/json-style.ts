import { join } from "node:path";
import { ifPossible } from "#system/errors.ts";
import { readText } from "#system/files.ts";

/** A formatter's own settings come first, as some projects keep package.json in another style. */
const SAMPLES = ["biome.json", "biome.jsonc", ".oxfmtrc.json", ".prettierrc.json", "tsconfig.json", "package.json"];

/** How the project indents JSON, so that its formatter passes a file that opc starts. */
export function jsonIndentOf(root: string): string | undefined {
  for (const name of SAMPLES) {
    const indent = /^[ \t]+(?=")/m.exec(ifPossible(() => readText(join(root, name))) ?? "")?.[0];
    if (indent) return indent;
  }
  return undefined;
}
