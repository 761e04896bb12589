/** Gives constants and schemas the form of the model's own values and types, so that one walk serves all. */
import { FINDING_SCHEMA } from "#protocol/answers.ts";
import { isRecord, type Json } from "#protocol/json.ts";
import type { Schema } from "#protocol/schema.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import type { Field, Type, Value } from "../../resolve/model.ts";

const NOWHERE: Span = { file: "", line: 1, column: 1, length: 0 };

export const FINDING_FIELDS = fieldsOfSchema(FINDING_SCHEMA);

export function fieldsOfSchema({ properties = {}, required = [] }: Schema): Field[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    span: NOWHERE,
    type: typeOfSchema(schema),
    optional: !required.includes(name) && schema.default === undefined,
    default: schema.default,
  }));
}

function typeOfSchema(schema: Schema): Type {
  if (schema.enum) return { kind: "enum", values: schema.enum.map(String) };
  if (schema.type === "object") return { kind: "object", fields: fieldsOfSchema(schema) };
  const min = schema.minimum ?? schema.minLength ?? schema.minItems;
  const max = schema.maximum ?? schema.maxLength ?? schema.maxItems;
  if (schema.type !== "array") return { kind: schema.type, min, max, pattern: schema.pattern };
  return { kind: "list", item: schema.items ? typeOfSchema(schema.items) : { kind: "broken" }, min, max };
}

export function constant(value: Json, span: Span = NOWHERE): Value {
  return { kind: "constant", value, span };
}

/** A constant list or map as a list or map of constants. */
export function opened(given: Value): Value {
  if (given.kind !== "constant") return given;
  const { value, span } = given;
  if (Array.isArray(value)) return { kind: "list", span, items: value.map((item) => constant(item, span)) };
  if (!isRecord(value)) return given;
  const entries = Object.entries(value).map(([key, item]) => ({
    key: { value: key, span },
    value: constant(item as Json, span),
  }));
  return { kind: "map", span, entries };
}

export function describeDeclared(type: Type): string {
  switch (type.kind) {
    case "string":
      return "text";
    case "number":
      return "a number";
    case "integer":
      return "a whole number";
    case "boolean":
      return "true or false";
    case "enum":
      return `one of ${type.values.map((value) => JSON.stringify(value)).join(", ")}`;
    case "role":
      return 'the name of a "read" role';
    case "finding":
      return "a finding";
    case "list":
      return `a list in which each item is ${describeDeclared(type.item)}`;
    case "object":
      return `an object with ${type.fields.map(({ name }) => name).join(", ")}`;
    case "broken":
      return "anything";
  }
}
