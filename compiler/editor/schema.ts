/** Finds the part of a file's JSON Schema that describes a place in it. */
import { type FileKind, shapeOf } from "../load/schemas.ts";

export interface Shape {
  $ref?: string;
  description?: string;
  type?: string | string[];
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  definitions?: Record<string, Shape>;
  enum?: unknown[];
  const?: unknown;
  examples?: unknown[];
  default?: unknown;
}

type SchemaName = FileKind | "common";

const schemas = new Map<SchemaName, Shape>();

function schemaOf(name: SchemaName): Shape {
  const schema = schemas.get(name) ?? shapeOf(name);
  schemas.set(name, schema);
  return schema;
}

/** Nothing for a place that the schema leaves to the author, such as the inside of `with`. */
export function shapeAt(kind: FileKind, path: readonly (string | number)[]): Shape | undefined {
  let name: SchemaName = kind;
  let shape: Shape | undefined = schemaOf(kind);
  for (const key of path) {
    const inner: Shape | undefined = innerShape(shape, key);
    if (inner?.$ref?.startsWith("common.")) name = "common";
    shape = inner?.$ref ? schemaOf(name).definitions?.[inner.$ref.split("/").at(-1) ?? ""] : inner;
    if (!shape) return undefined;
  }
  return shape;
}

function innerShape({ properties = {}, additionalProperties, items }: Shape, key: string | number): Shape | undefined {
  if (typeof key === "number") return items;
  if (Object.hasOwn(properties, key)) return properties[key];
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}
