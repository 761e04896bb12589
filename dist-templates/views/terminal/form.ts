/** Asks for the fields of a question with `output`, one at a time. */
import { type FormField, fieldWords, formFields } from "#protocol/form-fields.ts";
import type { Json, JsonObject } from "#protocol/json.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import { OpcError } from "#system/errors.ts";
import { readValues } from "#system/inputs.ts";
import { LINE_LENGTH, oneLine } from "#system/terminal.ts";

/** Gives the line that was typed, or nothing after Ctrl-C or Ctrl-D. */
export type Ask = (question: string) => Promise<string | undefined>;
type Tell = (line: string) => void;

const LATER = Symbol("later");
const YES_OR_NO = new Map(Object.entries({ y: "true", yes: "true", n: "false", no: "false" }));

/** Gives nothing if the person leaves it for later. */
export async function fillForm(form: Schema, ask: Ask, tell: Tell): Promise<JsonObject | undefined> {
  const values: [string, Json][] = [];
  for (const field of formFields(form)) {
    const value = await fillField(field, ask, (line) => tell(oneLine(line, LINE_LENGTH)));
    if (value === LATER) return undefined;
    if (value !== undefined) values.push([field.name, value]);
  }
  return Object.fromEntries(values);
}

async function fillField(field: FormField, ask: Ask, tell: Tell): Promise<Json | undefined | typeof LATER> {
  const { name, schema, required } = field;
  tell(fieldWords(field));
  if (schema.items) tell("Give one item a line, then an empty line. [] is no items.");
  for (;;) {
    const lines = await readLines(field, ask);
    if (!lines || (lines.length === 0 && required)) return LATER;
    if (lines.length === 0) return undefined;
    const pairs = lines.map(
      (line) => `value=${(schema.type === "boolean" && YES_OR_NO.get(line.toLowerCase())) || line}`,
    );
    try {
      const typed = await readValues({ type: "object", properties: { value: schema } }, { pairs });
      const { value, problems } = conform(schema, typed.value, name);
      if (problems.length === 0) return value;
      for (const problem of problems) tell(problem);
    } catch (error) {
      if (!(error instanceof OpcError)) throw error;
      tell(`${name} is neither JSON nor YAML. Check its brackets and quotes.`);
    }
  }
}

async function readLines({ name, schema, required }: FormField, ask: Ask): Promise<string[] | undefined> {
  const lines: string[] = [];
  for (;;) {
    const onEnter = lines.length > 0 ? "finish" : required ? "decide later" : "leave it out";
    const line = await ask(`${oneLine(name)}, or Enter to ${onEnter}: `);
    if (line === undefined) return undefined;
    if (line === "") return lines;
    lines.push(line);
    if (!schema.items || line === "[]") return lines;
  }
}
