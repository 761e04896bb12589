import { isRecord, type JsonObject } from "#protocol/json.ts";

/** A JSON value as an outline for people to read. It is not meant to be parsed: `--json` has the value itself. */
export function valueText(value: unknown): string {
  return linesOf(value).join("\n");
}

/** "count: 2, tags: ["a"]". */
export function valuesInLine(values: JsonObject): string {
  const shown = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${shown(value)}`)
    .join(", ");
}

function linesOf(value: unknown): string[] {
  if (!hasParts(value)) return typeof value === "object" ? ["(none)"] : String(value).trimEnd().split("\n");
  if (Array.isArray(value)) {
    return value.flatMap((item) => linesOf(item).map((line, index) => `${index === 0 ? "-" : " "} ${line}`));
  }
  return Object.entries(value).flatMap(([key, inner]) => {
    const lines = linesOf(inner);
    return hasParts(inner) || lines.length > 1
      ? [`${key}:`, ...lines.map((line) => `  ${line}`)]
      : `${key}: ${lines[0]}`;
  });
}

function hasParts(value: unknown): value is object {
  return (Array.isArray(value) || isRecord(value)) && Object.keys(value).length > 0;
}
