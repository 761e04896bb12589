import { isRecord, type JsonObject } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, explainError, OpcError } from "./errors.ts";
import { readText } from "./files.ts";
import { parseYaml } from "./yaml.ts";

interface GivenInputs {
  /** Fills the workflow's `textInput`. */
  text?: string;
  /** `KEY=VALUE`, as typed. They win over the file. */
  pairs?: string[];
  /** A JSON or YAML file. */
  file?: string;
  /** Values for whatever the others leave out. */
  defaults?: JsonObject;
}

function badInput(message: string): OpcError {
  return new OpcError("invalid-input", message, EXIT.usage);
}

export function splitPair(pair: string, flag: string): [string, string] {
  const at = pair.indexOf("=");
  if (at < 1) throw badInput(`${flag} takes KEY=VALUE, but was given "${pair}".`);
  return [pair.slice(0, at), pair.slice(at + 1)];
}

/** Checks values against a workflow's inputs, and fills in the defaults. */
export function checkInputs({ name, inputs, textInput }: Workflow, given: Record<string, unknown>): JsonObject {
  const { value, problems } = conform(inputs, given, "inputs");
  if (problems.length === 0) return value as JsonObject;
  const fields = Object.entries(inputs.properties ?? {});
  const known = fields.map(([key]) => key);
  const hints = Object.keys(given).flatMap((key) => (known.includes(key) ? [] : (didYouMean(key, known) ?? [])));
  const usage = fields.map(([key, field]) => {
    const required = inputs.required?.includes(key) && field.default === undefined;
    const notes = [required ? "required" : "optional", key === textInput && "or as the text after the name"];
    const kind = field.enum?.join("|") ?? field.type.toUpperCase();
    return `  -i ${key}=${kind} (${notes.filter(Boolean).join("; ")}) ${field.description ?? ""}`.trimEnd();
  });
  const lines = [...problems, ...hints].map((line) => `  ${line}`);
  const takes = usage.length > 0 ? ["It takes:", ...usage] : ["It takes no inputs."];
  throw badInput([`${name} cannot start with these inputs:`, ...lines, ...takes].join("\n"));
}

/** The inputs of a command line, checked. */
export async function readInputs(workflow: Workflow, given: GivenInputs): Promise<JsonObject> {
  const { text, pairs = [], file, defaults } = given;
  const { name, textInput, inputs } = workflow;
  const fields = Object.keys(inputs.properties ?? {});
  if (text !== undefined) {
    if (textInput === undefined) {
      const hint = fields.length > 0 ? `Name an input with -i: ${fields.join(", ")}.` : "Leave it out.";
      throw badInput(`${name} has no required input for the text "${text}" to fill. ${hint}`);
    }
    if (text.trim() === "")
      throw badInput(`The text for ${name}'s input "${textInput}" is empty. Say what you want done.`);
  }
  const all = text === undefined ? pairs : [`${textInput}=${text}`, ...pairs];
  return checkInputs(workflow, { ...defaults, ...(await readValues(inputs, { pairs: all, file })) });
}

/** The values of `-i` and `--inputs`, converted to the types of their fields but not yet checked. */
export async function readValues(schema: Schema, { pairs = [], file }: GivenInputs): Promise<Record<string, unknown>> {
  const fields = new Map(Object.entries(schema.properties ?? {}));
  const values = new Map<string, unknown>();
  for (const [key, written] of pairs.map((pair) => splitPair(pair, "-i"))) {
    const value = await convert(written, fields.get(key), key);
    const earlier = values.get(key);
    if (earlier !== undefined && !Array.isArray(earlier))
      throw badInput(`The input "${key}" was given twice. Give it once.`);
    values.set(key, earlier ? earlier.concat(value) : value);
  }
  return { ...(file === undefined ? {} : await readFile(file)), ...Object.fromEntries(values) };
}

/** Text that does not fit its type stays text, for the check to refuse by name. */
async function convert(text: string, schema: Schema | undefined, key: string): Promise<unknown> {
  switch (schema?.type) {
    case "number":
    case "integer":
      return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : text;
    case "boolean":
      return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : text;
    case "array": {
      if (text.trimStart().startsWith("[")) return parse(text, `The input "${key}"`);
      // Free text may hold a comma, but a list of known names reads as people type it.
      const areNames = schema.items?.enum?.every((name) => !String(name).includes(","));
      const items = areNames ? text.split(",").map((name) => name.trim()) : [text];
      return Promise.all(items.map((item) => convert(item, schema.items, key)));
    }
    case "object":
      return parse(text, `The input "${key}"`);
    default:
      return text;
  }
}

async function readFile(file: string): Promise<Record<string, unknown>> {
  let text: string;
  try {
    text = readText(file);
  } catch (error) {
    throw badInput(explainError(Object.assign(error as Error, { path: file })).message);
  }
  const value = (await parse(text, file)) ?? {};
  if (isRecord(value)) return value;
  throw badInput(`${file} must map the names of inputs to their values, as in \`task: Add a flag\`.`);
}

async function parse(text: string, what: string): Promise<unknown> {
  try {
    return await parseYaml(text);
  } catch (error) {
    throw badInput(`${what} is neither JSON nor YAML: ${(error as Error).message}`);
  }
}
