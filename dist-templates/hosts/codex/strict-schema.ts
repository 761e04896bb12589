import type { Json, JsonObject } from "#protocol/json.ts";
import type { Schema } from "#protocol/schema.ts";

const MOST_LEVELS = 10;
/** Enum values in one schema. Strict mode takes more, but then limits their length. */
const MOST_VALUES = 250;

/** Strict mode refuses a quotation mark or a line break in a name or a value. No text that JSON escapes is sent. */
const isPlain = (value: Json): boolean => typeof value !== "string" || JSON.stringify(value) === `"${value}"`;

/** Whether strict mode can take the schema's shape at all. Its names and its depth cannot be put into words. */
export function fitsStrictMode({ items, properties }: Schema, level = 1): boolean {
  const inner = items ? [items] : Object.values(properties ?? {});
  if (inner.length > 0 && level > MOST_LEVELS) return false;
  return Object.keys(properties ?? {}).every(isPlain) && inner.every((schema) => fitsStrictMode(schema, level + 1));
}

/**
 * A schema as OpenAI's strict mode takes it: every field is required, and one that may be left out may be null.
 * The constraints that the API may refuse become words; `checkReply` still enforces them.
 */
export function strictSchema(schema: Schema, nullable = false, room = { values: MOST_VALUES }): JsonObject {
  const { type, description, enum: listed, items, properties = {}, required = [], ...rest } = schema;
  const values = listed?.every(isPlain) && listed.length < room.values ? listed : undefined;
  if (values) room.values -= values.length + 1;
  const { additionalProperties: _, ...constraints } = { ...rest, ...(listed && !values && { enum: listed }) };
  const said = Object.entries(constraints).map(([key, value]) => `${key}: ${JSON.stringify(value)}.`);
  const words = [description, ...said].filter(Boolean).join(" ");
  const fields = Object.entries(properties).map(([key, field]) => [
    key,
    strictSchema(field, !required.includes(key), room),
  ]);
  return {
    type: nullable ? [type, "null"] : type,
    ...(words && { description: words }),
    ...(values && { enum: nullable ? [...values, null] : values }),
    ...(items && { items: strictSchema(items, false, room) }),
    ...(type === "object" && {
      properties: Object.fromEntries(fields),
      required: Object.keys(properties),
      additionalProperties: false,
    }),
  };
}
