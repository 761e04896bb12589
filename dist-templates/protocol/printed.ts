/** Reads what a command printed. Output that is not in its format is `unreadable`, never an empty list. */

import { FINDING_SCHEMA } from "./answers.ts";
import type { OutputFormat, Printed } from "./effects.ts";
import { type Finding, worstFirst } from "./findings.ts";
import { isRecord, type Json } from "./json.ts";
import { MAX_ANSWER_BYTES } from "./limits.ts";
import { sarifFindings } from "./printed-sarif.ts";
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
  const hint = `It must print ${EXPECTED[format]}, and send anything else to stderr.`;
  if (text === "") return { unreadable: `It printed nothing. ${hint}` };
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch {
    return { unreadable: `It printed text that is not JSON, starting ${JSON.stringify(text.slice(0, 60))}. ${hint}` };
  }
  if (format === "json") {
    return text.length > MAX_ANSWER_BYTES
      ? { unreadable: "It printed more than 1 MB of JSON. Make it print less." }
      : { json: value };
  }
  const read = format === "sarif" ? sarifFindings(value, root) : listedFindings(value);
  return typeof read === "string" ? { unreadable: `${read} ${hint}` } : { findings: abridged(read) };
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

/** The findings, or why there are none to trust. */
function listedFindings(value: Json): Finding[] | string {
  const list = isRecord(value) ? value.findings : value;
  const { value: findings, problems } = conform({ type: "array", items: FINDING_SCHEMA }, list, "findings", "drop");
  return problems.length > 0
    ? `In what it printed, ${problems.slice(0, 3).join(" ")}`
    : (findings as unknown as Finding[]);
}
