import { redact, secretValues } from "#protocol/redact.ts";

let known: string[] | undefined;

/** A report is shared, and a run keeps its inputs and people's notes as they were typed. So all its text is redacted. */
export function shareable(text: string): string {
  known ??= secretValues(process.env);
  return redact(text, known);
}
