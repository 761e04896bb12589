import { isRecord, type Json } from "./json.ts";

/** The part of JSON Schema that opc's types compile to. Every host accepts it. */
export interface Schema {
  type: "string" | "number" | "integer" | "boolean" | "array" | "object";
  description?: string;
  default?: Json;
  enum?: Json[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: false;
}

export interface Conformed {
  value: Json;
  /** One sentence each. `value` can be trusted only when there are none. */
  problems: string[];
}

/**
 * Checks a value and fills in its defaults; `null` counts as left out. A Workflow script can load no library, so
 * this serves the script and the runtime alike, and they cannot disagree about an answer.
 */
export function conform(schema: Schema, value: unknown, name: string, extra: "refuse" | "drop" = "refuse"): Conformed {
  const problems: string[] = [];
  const visit = (shape: Schema, given: unknown, path: string): Json => {
    const problem = shapeProblem(shape, given);
    if (problem) {
      problems.push(`${path} ${problem}.`);
      return null;
    }
    const { items, properties } = shape;
    if (items && Array.isArray(given)) return given.map((item, index) => visit(items, item, `${path}[${index}]`));
    if (!properties || !isRecord(given)) return given as Json;

    const fields: [string, Json][] = [];
    for (const [key, field] of Object.entries(properties)) {
      const member = (Object.hasOwn(given, key) ? given[key] : undefined) ?? field.default;
      if (member !== undefined) fields.push([key, visit(field, member, `${path}.${key}`)]);
      else if (shape.required?.includes(key)) problems.push(`${path}.${key} is missing.`);
    }
    const known = Object.keys(properties).join(", ") || "none";
    for (const key of extra === "refuse" ? Object.keys(given) : []) {
      if (!Object.hasOwn(properties, key)) problems.push(`${path}.${key} is not a known field (known: ${known}).`);
    }
    return Object.fromEntries(fields);
  };
  return { value: visit(schema, value, name), problems };
}

function shapeProblem(schema: Schema, value: unknown): string | undefined {
  if (schema.enum && !schema.enum.includes(value as Json)) return `must be one of: ${schema.enum.join(", ")}`;
  switch (schema.type) {
    case "boolean":
      return typeof value === "boolean" ? undefined : "must be true or false";
    case "object":
      return isRecord(value) ? undefined : "must be an object";
    case "array":
      if (!Array.isArray(value)) return "must be a list";
      return rangeProblem(value.length, schema.minItems, schema.maxItems, " items long");
    case "string":
      if (typeof value !== "string") return "must be text";
      if (schema.pattern && !new RegExp(schema.pattern, "u").test(value)) return `must match /${schema.pattern}/`;
      return rangeProblem([...value].length, schema.minLength, schema.maxLength, " characters long");
    default:
      if (typeof value !== "number" || !Number.isFinite(value)) return "must be a number";
      if (schema.type === "integer" && !Number.isInteger(value)) return "must be a whole number";
      return rangeProblem(value, schema.minimum, schema.maximum, "");
  }
}

function rangeProblem(
  size: number,
  min: number | undefined,
  max: number | undefined,
  unit: string,
): string | undefined {
  if (min !== undefined && size < min) return `must be at least ${min}${unit}`;
  if (max !== undefined && size > max) return `must be at most ${max}${unit}`;
  return undefined;
}

/** Each type as a message names it. */
export const TYPE_WORDS: Record<Schema["type"], string> & Partial<Record<string, string>> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping",
};
