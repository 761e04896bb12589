/** Turns a scenario's short entries into the answers that agents and people would really give. */
import { checkReply, type Resolution } from "#protocol/answers.ts";
import { type AgentEffect, type Effect, FORM_CHOICE, type PersonAnswer, type PersonEffect } from "#protocol/effects.ts";
import { isRecord, type JsonObject } from "#protocol/json.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import type { WrittenAnswer } from "./answer-book.ts";
import { ScenarioMistake } from "./scenario.ts";

export interface ScriptedReply {
  reply: JsonObject;
  /** The text of each file by its path, or null to delete it. */
  write: Record<string, string | null>;
}

function misfit(effect: Effect, entry: WrittenAnswer, problems: string[]): ScenarioMistake {
  return new ScenarioMistake(
    `The scenario's answer at "${effect.address}" does not fit: ${problems.join(" ")}`,
    entry.at,
  );
}

/** The entry's value, once it is known to have this shape. */
export function shaped<T>(effect: Effect, entry: WrittenAnswer, schema: Schema): T {
  const { value, problems } = conform(schema, entry.value ?? {}, "answer");
  if (problems.length > 0) throw misfit(effect, entry, problems);
  return value as T;
}

function defaultReply({ purpose, findings = 0 }: AgentEffect): object {
  const fixed = (_: unknown, index: number): Resolution => ({ finding: index + 1, status: "fixed", note: "Fixed." });
  const summary = "A scripted answer.";
  if (purpose === "review") return { summary, findings: [] };
  return purpose === "fix" ? { summary, resolutions: Array.from({ length: findings }, fixed) } : { summary };
}

export function agentReply(effect: AgentEffect, entry: WrittenAnswer | undefined): ScriptedReply {
  const { address, schema, purpose } = effect;
  if (!entry) {
    const { value, problems } = checkReply(schema, defaultReply(effect));
    if (problems.length === 0 && purpose !== "strategist") return { reply: value as JsonObject, write: {} };
    const fields = Object.keys(schema.properties?.output?.properties ?? {}).map((name) => `${name}: ...`);
    const example = purpose === "strategist" ? "approach: ..." : `output: { ${fields.join(", ")} }`;
    const hint = `Add \`${address}: { ${example} }\` under \`answers\`.`;
    throw new ScenarioMistake(`The scenario has no answer for "${address}", which needs one. ${hint}`, ["answers"]);
  }

  const given = entry.value ?? {};
  if (!isRecord(given)) throw misfit(effect, entry, ["An agent's answer is a mapping, such as { summary: Done }."]);
  const { write = {}, ...rest } = given;
  if (!isRecord(write) || Object.values(write).some((text) => typeof text !== "string" && text !== null)) {
    throw misfit(effect, entry, ["answer.write must map each path to its text, or to null to delete the file."]);
  }
  const { value, problems } = checkReply(schema, { ...defaultReply(effect), ...rest });
  if (problems.length > 0) throw misfit(effect, entry, problems);
  return { reply: value as JsonObject, write: write as ScriptedReply["write"] };
}

function formReply(effect: PersonEffect, output: Schema, entry: WrittenAnswer): PersonAnswer {
  const value = isRecord(entry.value) ? entry.value : { choice: String(entry.value) };
  const properties: Schema["properties"] = {
    choice: { type: "string", enum: effect.choices, default: FORM_CHOICE },
    note: { type: "string" },
    output: { ...output, default: {} },
  };
  return shaped(effect, { ...entry, value }, { type: "object", properties });
}

export function personReply(effect: PersonEffect, entry: WrittenAnswer): PersonAnswer {
  const { choices, targets = [], schema } = effect;
  if (schema) return formReply(effect, schema, entry);
  const value = isRecord(entry.value) ? entry.value : { choice: String(entry.value) };
  const properties: Schema["properties"] = {
    choice: { type: "string", enum: choices },
    note: { type: "string" },
    ...(value.choice === "goto" && { target: { type: "string", enum: targets } }),
  };
  return shaped(effect, { ...entry, value }, { type: "object", properties, required: ["choice", "target"] });
}
