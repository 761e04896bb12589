/** For a command line that cannot be given the answer's schema. The answer is checked afterwards, like any other. */
import { offeredSchema } from "#protocol/answers.ts";
import type { AgentEffect } from "#protocol/effects.ts";
import { parseJson } from "#protocol/json.ts";

export function promptWithSchema({ prompt, schema }: AgentEffect): string {
  const form = "Your last message must be one JSON object that fits this schema, and nothing else:";
  return `${prompt}\n\n${form}\n${JSON.stringify(offeredSchema(schema))}\n`;
}

/** Allows for a code fence or a sentence around the object. Two objects are no answer. */
export function jsonIn(text: string): unknown {
  return parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
}
