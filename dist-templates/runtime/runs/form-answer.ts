import { fieldWords, formFields } from "#protocol/form-fields.ts";
import type { JsonObject } from "#protocol/json.ts";
import { conform } from "#protocol/schema.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readValues } from "#system/inputs.ts";
import type { Decision } from "./decide.ts";
import type { Wait } from "./waits.ts";

/** The values of a decision, checked against the question's `output`. */
export async function formAnswer({ address, schema }: Wait, decision: Decision): Promise<JsonObject | undefined> {
  const refusal = (lines: string[]): OpcError => new OpcError("invalid-decision", lines.join("\n"), EXIT.usage);
  if (!schema && !decision.pairs?.length && decision.file === undefined) return undefined;
  if (!schema) throw refusal([`${address} asks for no values. Leave out -i and --inputs; a remark goes after --note.`]);
  const { value, problems } = conform(schema, decision.output ?? (await readValues(schema, decision)), "answer");
  if (problems.length === 0) return value as JsonObject;
  const faults = problems.map((problem) => `  ${problem}`);
  const fields = formFields(schema).map((field) => `  ${fieldWords(field)}`);
  throw refusal([`That does not answer ${address}:`, ...faults, "It takes, each as -i NAME=VALUE:", ...fields]);
}
