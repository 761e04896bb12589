import { FINDING_SCHEMA } from "#protocol/answers.ts";
import type { Schema } from "#protocol/schema.ts";
import type { Field, Project, Type } from "./model.ts";
import { readRoles } from "./walk.ts";

export function schemaOfFields(project: Project, fields: readonly Field[]): Schema {
  const properties = fields.map(({ name, type, default: given }) => [
    name,
    { ...schemaOf(project, type), default: given },
  ]);
  const required = fields.filter((field) => !mayBeLeftOut(field)).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required, additionalProperties: false };
}

export function schemaOf(project: Project, type: Type): Schema {
  const { description, min, max, pattern } = type;
  switch (type.kind) {
    case "string":
      return { type: "string", description, minLength: min, maxLength: max, pattern };
    case "number":
    case "integer":
      return { type: type.kind, description, minimum: min, maximum: max };
    case "boolean":
      return { type: "boolean", description };
    case "enum":
      return { type: typeof type.values[0] === "number" ? "number" : "string", description, enum: type.values };
    case "finding":
      return { ...FINDING_SCHEMA, description };
    case "role": {
      const roles = readRoles(project);
      const choices = roles.map((role) => `${role.name}: ${role.description}`.trim());
      return {
        type: "string",
        description: [description ?? [], choices].flat().join("\n"),
        enum: roles.map(({ name }) => name),
      };
    }
    case "list":
      return { type: "array", description, items: schemaOf(project, type.item), minItems: min, maxItems: max };
    case "object":
      return { ...schemaOfFields(project, type.fields), description };
    case "broken":
      throw new Error("A project with errors cannot be built.");
  }
}

export function mayBeLeftOut(field: Field): boolean {
  return field.optional || field.default !== undefined;
}
