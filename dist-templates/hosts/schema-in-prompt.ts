/** For a command line that cannot be given the answer's schema. The answer is checked afterwards, like any other. */
import { offeredSchema } from "#protocol/answers.ts";
import type { AgentEffect } from "#protocol/effects.ts";
import { parseJson } from "#protocol/json.ts";

export function promptWithSchema({ prompt, schema }: AgentEffect): string {
  const form = "Your last message must be one JSON object that fits this schema, and nothing else:";
  return `${prompt}\n\n${form}\n${JSON.stringify(offeredSchema(schema))}\n`;
}

/** The object must begin a line and end the message, but for a code fence. One that a sentence quotes is no answer. */
export function jsonIn(text: string): unknown {
  const start = text.indexOf("{");
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start);
  const end = text.lastIndexOf("}") + 1;
  const standsAlone = /^(```\w*)?$/.test(before.trim()) && ["", "```"].includes(text.slice(end).trim());
  return standsAlone ? parseJson(text.slice(start, end)) : undefined;
}
