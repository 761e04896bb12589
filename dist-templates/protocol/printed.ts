/** Reads what a command printed. Output that is not in its format is `unreadable`, never an empty list. */
import { FINDING_SCHEMA } from "./answers.ts";
import type { OutputFormat, Printed } from "./effects.ts";
import { type Finding, type Severity, worstFirst } from "./findings.ts";
import { isRecord, type Json } from "./json.ts";
import { MAX_ANSWER_BYTES } from "./limits.ts";
import { conform } from "./schema.ts";

const MAX_FINDINGS = 200;

const EXPECTED: Record<OutputFormat, string> = {
  findings: "a JSON list of findings, or [] for none",
  sarif: "a SARIF log",
  json: "one JSON value",
};

/** `root` is where the command ran: absolute paths in SARIF are shortened by it. */
export function readPrinted(stdout: string, format: OutputFormat, root = ""): Printed {
  const text = stdout.trim();
  const cure = `It must print ${EXPECTED[format]}, and send anything else to stderr.`;
  if (text === "") return { unreadable: `It printed nothing. ${cure}` };
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch {
    return { unreadable: `It printed text that is not JSON, starting ${JSON.stringify(text.slice(0, 60))}. ${cure}` };
  }
  if (format === "json") {
    return text.length > MAX_ANSWER_BYTES
      ? { unreadable: "It printed more than 1 MB of JSON. Make it print less." }
      : { json: value };
  }
  const read = format === "sarif" ? sarifFindings(value, root) : listedFindings(value);
  return typeof read === "string" ? { unreadable: `${read} ${cure}` } : { findings: abridged(read) };
}

/** The worst 200. The last stands for all that are left out, so the verdict is the same. */
export function abridged(findings: Finding[]): Finding[] {
  if (findings.length <= MAX_FINDINGS) return findings;
  const sorted = worstFirst(findings);
  const rest = sorted.slice(MAX_FINDINGS - 1);
  const summary = {
    severity: rest[0]?.severity ?? "critical",
    problem: `${rest.length} more findings are not listed.`,
  };
  return [...sorted.slice(0, MAX_FINDINGS - 1), summary];
}

/** These give the findings, or why there are none to trust. */
function listedFindings(value: Json): Finding[] | string {
  const list = isRecord(value) ? value.findings : value;
  const { value: findings, problems } = conform({ type: "array", items: FINDING_SCHEMA }, list, "findings", "drop");
  return problems.length > 0
    ? `In what it printed, ${problems.slice(0, 3).join(" ")}`
    : (findings as unknown as Finding[]);
}

const LEVELS = new Map<unknown, Severity>([
  ["error", "critical"],
  ["note", "suggestion"],
  ["none", "suggestion"],
]);

function at(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], value);
}

const listAt = (value: unknown, ...path: string[]): unknown[] => [at(value, ...path) ?? []].flat();
const textAt = (value: unknown, ...path: (string | number)[]): string | undefined => {
  const found = at(value, ...path);
  return typeof found === "string" && found !== "" ? found : undefined;
};

function sarifFindings(log: Json, root: string): Finding[] | string {
  const runs = at(log, "runs");
  if (!Array.isArray(runs) || runs.length === 0) return "What it printed has no `runs`.";
  const findings: Finding[] = [];
  for (const run of runs) {
    const results = at(run, "results");
    // In SARIF, only an empty list means that nothing was found.
    if (!Array.isArray(results) || !results.every(isRecord))
      return "A run in what it printed has no list of `results`.";
    const failed = listAt(run, "invocations").some((invocation) => at(invocation, "executionSuccessful") === false);
    if (failed && results.length === 0) return "What it printed says that the tool did not finish.";
    const rules = listAt(run, "tool", "driver", "rules");
    const byId = new Map(rules.map((rule) => [at(rule, "id"), rule]));
    for (const result of results.filter(isOpen)) {
      findings.push(sarifFinding(result, byId.get(result.ruleId) ?? rules[Number(result.ruleIndex)], root));
    }
  }
  return findings;
}

function isOpen(result: Record<string, unknown>): boolean {
  const suppressed = listAt(result, "suppressions").some((entry) => (at(entry, "status") ?? "accepted") === "accepted");
  return !suppressed && result.baselineState !== "absent" && result.kind !== "pass" && result.kind !== "notApplicable";
}

function sarifFinding(result: Record<string, unknown>, rule: unknown, root: string): Finding {
  const level = result.level ?? (result.kind === "informational" ? "none" : at(rule, "defaultConfiguration", "level"));
  const id = textAt(result, "ruleId") ?? textAt(rule, "id");
  const message =
    textAt(result, "message", "text") ?? textAt(rule, "shortDescription", "text") ?? "The tool gave no message.";
  const place = at(result, "locations", 0, "physicalLocation");
  const uri = textAt(place, "artifactLocation", "uri");
  const line = at(place, "region", "startLine");
  const fix = textAt(result, "fixes", 0, "description", "text");
  return {
    severity: LEVELS.get(level) ?? "warning",
    problem: id ? `${message} (${id})` : message,
    ...(uri && { location: pathOf(uri, root) + (typeof line === "number" ? `:${line}` : "") }),
    ...(fix && { fix }),
  };
}

function pathOf(uri: string, root: string): string {
  let path = uri.replace(/^file:(\/\/)?/, "");
  try {
    path = decodeURIComponent(path);
  } catch {
    // Some tools write plain paths, in which a percent sign is only itself.
  }
  return root && path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path.replace(/^\.\//, "");
}
