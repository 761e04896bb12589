/** The `default` of a field. Whether it fits is known only at the end, as a `role` must be one that was built. */
import type { Json } from "#protocol/json.ts";
import { conform } from "#protocol/schema.ts";
import { badDefault } from "../diagnostics/catalogue/shape.ts";
import { entriesOf, type Node, scalarOf, toJson } from "../load/node.ts";
import { constantText, reference, throughVar } from "./constants.ts";
import type { Context } from "./context.ts";
import type { Field, Project, Type } from "./model.ts";
import { schemaOfFields } from "./schema.ts";

export function readDefault(context: Context, field: Field, node: Node): void {
  const value = context.unlessFaulty(() => typed(context, field.type, node));
  if (value === undefined) context.fault();
  else {
    field.default = value;
    context.defaults.push({ field, span: node.span });
  }
}

/** Inserts vars, and keeps what is meant as text as it was written. */
function typed(context: Context, type: Type | undefined, written: Node): Json {
  const node = throughVar(context, written);
  if (node.kind === "list")
    return node.items.map((item) => typed(context, type?.kind === "list" ? type.item : undefined, item));
  if (node.kind === "map") {
    const types = new Map(type?.kind === "object" ? type.fields.map((field) => [field.name, field.type]) : []);
    const members = entriesOf(node).map(({ key, value }) => [key.value, typed(context, types.get(key.value), value)]);
    return Object.fromEntries(members);
  }
  const scalar = scalarOf(node);
  if (!scalar) return toJson(node);
  if (type?.kind === "role") {
    const role = reference(context, "role", scalar)?.value;
    return role !== undefined && context.find("role", role) ? role : (context.fault() ?? null);
  }
  const isText = type?.kind === "string" || (type?.kind === "enum" && typeof type.values[0] === "string");
  if (!isText && typeof scalar.value !== "string") return scalar.value;
  return node === written ? constantText(context, scalar) : scalar.text;
}

export function checkDefaults(context: Context, project: Project): void {
  const rolesAreWhole = [...context.wanted].every(({ kind, name }) => kind !== "role" || project.roles.has(name));
  for (const { field, span } of context.defaults) {
    if (!rolesAreWhole && holdsRole(field.type)) continue;
    const schema = schemaOfFields(project, [field]).properties?.[field.name];
    if (!schema) continue;
    const { value, problems } = conform(schema, field.default, field.name);
    if (problems[0]) context.report(badDefault(span, { problem: problems[0] }));
    else field.default = value;
  }
}

export function holdsRole(type: Type): boolean {
  if (type.kind === "object") return type.fields.some((field) => holdsRole(field.type));
  return type.kind === "role" || (type.kind === "list" && holdsRole(type.item));
}
