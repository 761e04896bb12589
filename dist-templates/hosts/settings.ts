import { isRecord, parseJson } from "#protocol/json.ts";
import { readTextIfPresent } from "#system/files.ts";

const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;

/** A host's setting, from the first of its JSON files that has it. The files may hold comments. */
export function findSetting(strongestFirst: string[], ...keys: string[]): { file: string; value: unknown } | undefined {
  for (const file of strongestFirst) {
    const settings = parseJson((readTextIfPresent(file) ?? "").replace(STRING_OR_COMMENT, "$1"));
    const value = keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), settings);
    if (value !== undefined) return { file, value };
  }
  return undefined;
}

/** Claude Code and Copilot CLI have this switch. */
export function allHooksDisabled(strongestFirst: string[]): string | undefined {
  const found = findSetting(strongestFirst, "disableAllHooks");
  return found?.value === true ? `Take "disableAllHooks" out of ${found.file}.` : undefined;
}
