/** What a person can do about a question or a halt: each choice in words, and as a command that runs as it is. */
import { type FormField, formFields } from "#protocol/form-fields.ts";
import type { Json } from "#protocol/json.ts";
import type { Schema } from "#protocol/schema.ts";
import type { Run } from "#runtime/runs/run.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { shellWord } from "#system/terminal.ts";

export interface NextCommand {
  does: string;
  command: string;
}

const AT_A_HALT: Record<string, string> = {
  retry: "run the step again",
  skip: "go on without it, and record that as debt",
  goto: "go back to an earlier step",
  stop: "end the run, and leave the files as they are",
};
const AT_A_QUESTION: Record<string, string> = { approve: "answer yes", reject: "answer no, which fails the step" };

export function meaningOf({ kind, limits, schema }: Wait, choice: string): string {
  if (schema) return "answer with values";
  if (kind === "ask") return Object.hasOwn(AT_A_QUESTION, choice) ? `${AT_A_QUESTION[choice]}` : `answer "${choice}"`;
  return limits && choice === "retry" ? "allow as much again, and go on" : `${AT_A_HALT[choice]}`;
}

export function choiceCommands({ id, waits }: Run, wait: Wait, program: string): NextCommand[] {
  const at = waits.length > 1 ? ["--at", wait.address] : [];
  return wait.choices.map((choice) => {
    const { words = [], hint } = detailsOf(wait, choice);
    return {
      does: `${at.length > 0 ? `At ${wait.address}, to` : "To"} ${meaningOf(wait, choice)}${hint ? ` (${hint})` : ""}:`,
      command: `${program} decide ${[choice, ...words, ...at, "--run", id].map(shellWord).join(" ")}`,
    };
  });
}

function detailsOf(wait: Wait, choice: string): { words?: string[]; hint?: string } {
  const { kind, security, targets = [], limits, schema } = wait;
  if (schema) return { words: formFields(schema).flatMap(examplePair), hint: "these are examples: put in your own" };
  if (choice === (kind === "ask" ? "reject" : "retry") && !limits) return { hint: "--note tells the agents why" };
  if (kind === "ask") return {};
  if (choice === "goto") {
    const hint = targets.length > 1 ? `one of ${targets.join(", ")}` : undefined;
    return { words: targets.slice(-1), hint };
  }
  if (choice !== "skip") return {};
  const words = ["--reason", "No reason given", ...(security ? ["--accept-risk"] : [])];
  return { words, hint: `put in your reason${security ? "; this accepts the risk at a security gate" : ""}` };
}

function examplePair({ name, schema, required }: FormField): string[] {
  const value = exampleOf(schema);
  return required ? ["-i", `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`] : [];
}

function exampleOf(schema: Schema): Json {
  const { type, items, minItems = 0, minLength = 0, maxLength, minimum, maximum = 1 } = schema;
  const given = schema.default ?? schema.enum?.[0];
  if (given !== undefined) return given;
  if (items) return Array(minItems).fill(exampleOf(items));
  if (type === "string") return "example".padEnd(minLength, "x").slice(0, maxLength);
  if (type === "boolean") return false;
  if (type !== "object") return minimum ?? Math.min(1, maximum);
  return Object.fromEntries(formFields(schema).map((field) => [field.name, exampleOf(field.schema)]));
}
