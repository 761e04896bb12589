import { type Finding, SEVERITIES } from "./findings.ts";
import { isRecord, type Json } from "./json.ts";
import { type Conformed, conform, type Schema } from "./schema.ts";

export interface StepReply {
  summary: string;
  output?: Json;
}

export interface ReviewReply {
  summary: string;
  findings: Finding[];
  output?: Json;
}

export interface Resolution {
  /** The finding's number in the fixer's prompt, from 1. */
  finding: number;
  status: "fixed" | "already-clean" | "blocked";
  note: string;
}

export interface FixReply {
  summary: string;
  resolutions: Resolution[];
}

export interface StrategistReply {
  summary: string;
  approach?: string;
  wall?: "blocked" | "invalid-plan" | "architectural-call";
}

export const FINDING_SCHEMA: Schema = {
  type: "object",
  properties: {
    severity: { type: "string", enum: [...SEVERITIES] },
    problem: { type: "string", minLength: 1, description: "What is wrong, in one or two sentences." },
    location: { type: "string", description: "path or path:line, from the project root." },
    why: { type: "string", description: "What goes wrong, and for whom, if it stays." },
    fix: { type: "string", description: "The change that would fix it." },
  },
  required: ["severity", "problem"],
  additionalProperties: false,
};

/**
 * The schema to show an agent: the effect's own, or `{ blocked }` in its place. Model APIs refuse `oneOf` at the root,
 * so nothing is required here, and `checkReply` holds the agent to one form or the other.
 */
export function offeredSchema(schema: Schema): Schema {
  const blocked: Schema = { type: "string", description: "Only if you cannot do the task: what stops you." };
  return { ...schema, properties: { ...schema.properties, blocked }, required: [] };
}

/** Anthropic's API refuses a tool with a field such as `größe` or `due date`. Those are asked for in words. */
export function asToolInput(schema: Schema): Schema {
  const fields = Object.entries(schema.properties ?? {});
  const refused = fields.filter(([name]) => !/^[\w.-]{1,64}$/.test(name));
  if (refused.length === 0) return schema;
  const description = `It also has these fields: ${JSON.stringify(Object.fromEntries(refused))}`;
  const properties = Object.fromEntries(fields.filter((field) => !refused.includes(field)));
  return { type: "object", description, properties, required: schema.required };
}

/** The well-formed findings of an answer that is invalid as a whole. */
export function findingsIn(reply: unknown): Finding[] {
  const listed: unknown[] = isRecord(reply) && Array.isArray(reply.findings) ? reply.findings : [];
  const checked = listed.map((finding) => conform(FINDING_SCHEMA, finding, "finding", "drop"));
  return checked.flatMap(({ value, problems }) => (problems.length === 0 ? (value as unknown as Finding) : []));
}

/** Checks what an agent sent against its effect's schema. Every way of running goes through this. */
export function checkReply(schema: Schema, reply: unknown): Conformed {
  if (!isRecord(reply)) return { value: null, problems: ["The answer must be one JSON object."] };
  const { blocked, ...rest } = reply;
  if (typeof blocked === "string" && blocked.trim() !== "") return { value: { blocked }, problems: [] };
  if (blocked && typeof blocked !== "string") {
    return { value: null, problems: ["answer.blocked must be text that says what stops you, or be left out."] };
  }
  return conform(schema, rest, "answer");
}
