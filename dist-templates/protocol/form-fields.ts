/** The fields of a question with `output`, as a person is shown them. */

import type { Schema } from "./schema.ts";
import { TYPE_WORDS } from "./schema.ts";

export interface FormField {
  name: string;
  schema: Schema;
  /** It is neither optional nor has a default. */
  required: boolean;
}

export function formFields(form: Schema | undefined): FormField[] {
  return Object.entries(form?.properties ?? {}).map(([name, schema]) => ({
    name,
    schema,
    required: (form?.required?.includes(name) ?? false) && schema.default === undefined,
  }));
}

function typeWords({ type, enum: values, items, properties }: Schema): string {
  if (values) return `one of ${values.join(", ")}`;
  if (items) return `a list, each item ${typeWords(items)}`;
  if (properties) return `{ ${Object.keys(properties).join(": …, ")}: … }`;
  return TYPE_WORDS[type];
}

/** "count (a whole number; default 2): How many to make." */
export function fieldWords({ name, schema, required }: FormField): string {
  const ifLeftOut = schema.default === undefined ? "optional" : `default ${JSON.stringify(schema.default)}`;
  const about = schema.description ? `: ${schema.description}` : "";
  return `${name} (${typeWords(schema)}${required ? "" : `; ${ifLeftOut}`})${about}`;
}
