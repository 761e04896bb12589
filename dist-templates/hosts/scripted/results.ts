/** What the runtime would report, made up from a scenario so that nothing is touched. */
import { FINDING_SCHEMA } from "#protocol/answers.ts";
import type {
  ChangeEffect,
  ChangeResult,
  CommandEffect,
  CommandResult,
  Failure,
  RuntimeAnswer,
  RuntimeEffect,
  ScanEffect,
  ServiceEffect,
} from "#protocol/effects.ts";
import { globMatcher } from "#protocol/globs.ts";
import { isRecord } from "#protocol/json.ts";
import { readPrinted } from "#protocol/printed.ts";
import type { Schema } from "#protocol/schema.ts";
import { endsPolling, type PollEffect } from "#protocol/sleep.ts";
import type { WrittenAnswer } from "./answer-book.ts";
import { shaped } from "./replies.ts";
import { type Scenario, ScenarioMistake } from "./scenario.ts";

const SNAPSHOT = "scenario";
/** The exit code of a command that was ended with SIGTERM. */
const KILLED = 143;

const COMMAND: Schema = {
  type: "object",
  properties: {
    code: { type: "integer", minimum: 0, maximum: 255, default: 0 },
    stdout: { type: "string", default: "" },
    stderr: { type: "string", default: "" },
    timedOut: { type: "boolean" },
    blocked: { type: "string" },
  },
};

const SERVICE_PORT = 3000;
const SERVICE: Schema = {
  type: "object",
  properties: { port: { type: "integer", default: SERVICE_PORT }, blocked: { type: "string" } },
};

const SCAN: Schema = {
  type: "object",
  properties: { findings: { type: "array", items: FINDING_SCHEMA, default: [] }, blocked: { type: "string" } },
};

export function commandResult(effect: CommandEffect, entry: WrittenAnswer | undefined): CommandResult | Failure {
  const { address, format } = effect;
  if (!entry) {
    if (format !== "json") return { code: 0, stdout: "", stderr: "", ...(format && { printed: { findings: [] } }) };
    const hint = `Add \`${address}: { stdout: { FIELD: VALUE } }\` under \`answers\`.`;
    throw new ScenarioMistake(`The scenario has no answer for "${address}", which declares \`output\`. ${hint}`, [
      "answers",
    ]);
  }
  // JSON that a command prints is easier to write as YAML.
  const { value } = entry;
  const isData = isRecord(value) && value.stdout != null && typeof value.stdout !== "string";
  const given = isData ? { ...entry, value: { ...value, stdout: JSON.stringify(value.stdout) } } : entry;
  const { blocked, ...result } = shaped<CommandResult & { blocked?: string }>(effect, given, COMMAND);
  if (blocked !== undefined) return { error: blocked };
  if (result.timedOut) result.code ||= KILLED;
  return format ? { ...result, printed: readPrinted(result.stdout, format) } : result;
}

/** A polled command takes an answer for each try, until one succeeds or has `timedOut`. No time passes. */
export function pollResult(effect: PollEffect, take: () => WrittenAnswer | undefined): CommandResult | Failure {
  let previous: string | undefined;
  for (let waited = 0; ; waited += effect.poll.everyMs) {
    const entry = take();
    const result = commandResult(effect, entry);
    // The last answer of a list repeats, and so would every later try.
    const repeats = entry?.at.join() === previous;
    if ("error" in result || endsPolling(result) || result.timedOut || repeats || waited >= effect.poll.forMs)
      return result;
    previous = entry?.at.join();
  }
}

export function serviceResult(effect: ServiceEffect, entry: WrittenAnswer | undefined): RuntimeAnswer {
  if (!entry) return neutralResult(effect, undefined);
  const { blocked, port } = shaped<{ port: number; blocked?: string }>(effect, entry, SERVICE);
  return blocked === undefined ? { port } : { error: blocked };
}

export function scanResult(effect: ScanEffect, entry: WrittenAnswer | undefined): RuntimeAnswer {
  if (!entry) return { findings: [] };
  const { blocked, findings } = shaped<{ findings: []; blocked?: string }>(effect, entry, SCAN);
  return blocked === undefined ? { findings } : { error: blocked };
}

/** Without `changed`, every check that has `paths` runs. */
function changeResult({ globs, listPaths }: ChangeEffect, changed: Scenario["changed"]): ChangeResult {
  const paths = Array.isArray(changed) ? [...changed] : Object.keys(changed ?? {});
  const lines = Array.isArray(changed) ? changed.length : Object.values(changed ?? {}).reduce((sum, n) => sum + n, 0);
  const files = paths.map((path) => ({ path, status: "modified" as const }));
  const touched = globs.map((list) => !changed || paths.some(globMatcher(list)));
  return { snapshot: SNAPSHOT, files, total: files.length, touched, ...(listPaths && { paths, lines }) };
}

/** The answer to an effect that a scenario does not address: it went well, and nothing came of it. */
export function neutralResult(
  effect: Exclude<RuntimeEffect, CommandEffect | ScanEffect>,
  changed: Scenario["changed"],
): RuntimeAnswer {
  switch (effect.kind) {
    case "snapshot":
      return { snapshot: SNAPSHOT };
    case "change":
      return changeResult(effect, changed);
    case "edits":
      return { snapshot: SNAPSHOT, changed: [], added: [] };
    case "service":
      return { port: SERVICE_PORT };
    case "locate":
      return { missing: [] };
    case "worktree":
      return { worktree: `/scenario/${effect.ticket}` };
    case "merge":
      return { conflicts: [] };
    case "evidence":
      return { recorded: [] };
    case "withdraw":
      return { withdrawn: [] };
    case "sleep":
    case "end-services":
    case "restore":
    case "discard":
      return {};
  }
}
