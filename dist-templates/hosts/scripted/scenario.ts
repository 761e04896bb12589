import { statSync } from "node:fs";
import type { WaitKind } from "#protocol/effects.ts";
import { isRecord, type Json, type JsonObject } from "#protocol/json.ts";
import { MAX_SOURCE_BYTES } from "#protocol/limits.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { parseYaml } from "#system/yaml.ts";

export type FinalStatus = "done" | "failed" | "waiting" | "stopped";

export interface Expectations {
  status?: FinalStatus;
  path?: string[];
  calls?: Record<string, number>;
  prompts?: Record<string, string | string[]>;
  findings?: string | string[];
  waiting?: string | Record<string, WaitKind>;
  result?: Json;
}

/** A scenario file, as `schemas/scenario.schema.json` describes it. */
export interface Scenario {
  description?: string;
  flow?: string;
  inputs?: JsonObject;
  vars?: JsonObject;
  /** Paths, or for each path how many of its lines changed. */
  changed?: string[] | Record<string, number>;
  /** By address: one answer, or a list whose last entry repeats. */
  answers?: JsonObject;
  /** By step: one decision for each halt. */
  halts?: JsonObject;
  expect?: Expectations;
}

const KEYS: (keyof Scenario)[] = ["description", "flow", "inputs", "vars", "changed", "answers", "halts", "expect"];

/** Something wrong with a scenario, as opposed to the flow that it exercises. */
export class ScenarioMistake extends OpcError {
  /** The keys that lead to the mistake in the file. */
  readonly at: (string | number)[];

  constructor(message: string, at: (string | number)[] = []) {
    super("invalid-scenario", message, EXIT.usage);
    this.at = at;
  }
}

/** Reads the file of `opc run --scenario`. Each answer is checked when it is asked for, against what was asked. */
export async function readScenario(file: string): Promise<Scenario> {
  const mistake = (problem: string): ScenarioMistake => new ScenarioMistake(`The scenario ${file} ${problem}`);
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw mistake("does not exist. Check the path.");
  if (size > MAX_SOURCE_BYTES) throw mistake("is larger than the limit of 1 MB. Shorten it.");

  const text = readText(file);
  let scenario: unknown;
  try {
    scenario = await parseYaml(text);
  } catch (error) {
    throw mistake(`is not valid YAML: ${(error as Error).message.trimEnd()}`);
  }
  if (!isRecord(scenario)) throw mistake("must be a mapping with `answers`. Write `answers: {}` for the defaults.");
  for (const key of Object.keys(scenario)) {
    if (KEYS.some((known) => known === key) || key.startsWith("x-")) continue;
    throw mistake(`has the unknown key "${key}". ${didYouMean(key, KEYS) ?? "Put answers under `answers`."}`);
  }
  for (const key of ["inputs", "answers", "halts"]) {
    if (!isRecord(scenario[key] ?? {})) throw mistake(`needs a mapping under \`${key}\`.`);
  }
  return scenario;
}
