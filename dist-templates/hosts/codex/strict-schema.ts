import type { JsonObject } from "#protocol/json.ts";
import type { Schema } from "#protocol/schema.ts";

/**
 * A schema as OpenAI's strict mode takes it: every field is required, and one that may be left out may be null.
 * The constraints that the API may refuse become words; `checkReply` still enforces them.
 */
export function strictSchema(schema: Schema, nullable = false): JsonObject {
  const { type, description, enum: values, items, properties = {}, required = [], ...rest } = schema;
  const { additionalProperties: _, ...constraints } = rest;
  const said = Object.entries(constraints).map(([key, value]) => `${key}: ${JSON.stringify(value)}.`);
  const words = [description, ...said].filter(Boolean).join(" ");
  const fields = Object.entries(properties).map(([key, field]) => [key, strictSchema(field, !required.includes(key))]);
  return {
    type: nullable ? [type, "null"] : type,
    ...(words && { description: words }),
    ...(values && { enum: nullable ? [...values, null] : values }),
    ...(items && { items: strictSchema(items) }),
    ...(type === "object" && {
      properties: Object.fromEntries(fields),
      required: Object.keys(properties),
      additionalProperties: false,
    }),
  };
}
