/** Writes SARIF 2.1.0, which code-scanning services and editors show beside the lines that it names. */
import { posix } from "node:path";
import { withoutItems } from "#protocol/address.ts";
import { type RunFinding, splitLocation, type Verdict } from "#protocol/findings.ts";

/** Services drop a result that has no place, so one about no file of the project is shown here. */
const FALLBACK: SarifPlace = { path: ".opc/opc.yaml" };
const LEVELS = { critical: "error", warning: "warning", suggestion: "note" } as const;

interface SarifPlace {
  /** From the project root. */
  path: string;
  line?: number;
  column?: number;
  length?: number;
}

interface SarifResult {
  id?: string;
  rule: string;
  level: "error" | "warning" | "note";
  /** Paragraphs. */
  message: (string | undefined)[];
  place?: SarifPlace;
}

interface SarifRun {
  /** Keeps this log's results apart from those of opc's other logs for the same commit. */
  category: string;
  results: SarifResult[];
  /** The way from the repository's root to the project's. Services look for files from the repository's root. */
  prefix: string;
  /** False when something could not run, so that a lack of results proves nothing. */
  complete?: boolean;
  notices?: string[];
  properties?: object;
}

export function sarifLog({ category, results, prefix, complete = true, notices = [], properties }: SarifRun): string {
  const run = {
    tool: { driver: { name: "opc", rules: [...new Set(results.map(({ rule }) => rule))].map((id) => ({ id })) } },
    automationDetails: { id: `opc/${category}/` },
    columnKind: "utf16CodeUnits",
    invocations: [
      {
        executionSuccessful: complete,
        toolExecutionNotifications: notices.map((text) => ({ level: "note", message: { text } })),
      },
    ],
    results: results.map(({ id, rule, level, message, place = FALLBACK }) => ({
      ruleId: rule,
      level,
      message: { text: message.filter(Boolean).join("\n\n") },
      locations: [{ physicalLocation: physicalLocation({ ...place, path: posix.join(prefix, place.path) }) }],
      partialFingerprints: id && { "opcFinding/v1": id },
    })),
    properties,
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return JSON.stringify(log, null, 2);
}

export function gateSarif(
  name: string,
  { verdict, findings, notices }: { verdict: Verdict; findings: RunFinding[]; notices: string[] },
  prefix: string,
): string {
  const results = findings.map(({ id, address, severity, problem, why, fix, location, ungrounded }): SarifResult => {
    const place = location ? splitLocation(location) : undefined;
    const isInProject = place && !ungrounded && !/^(\/|\.\.\/)/.test(place.path);
    return {
      id,
      rule: withoutItems(address),
      level: LEVELS[severity],
      message: [
        problem,
        location && !isInProject ? `At: ${location}` : undefined,
        why && `Why: ${why}`,
        fix && `Fix: ${fix}`,
      ],
      place: isInProject ? place : undefined,
    };
  });
  return sarifLog({
    category: `gate/${name}`,
    results,
    prefix,
    complete: verdict !== "blocked",
    notices,
    properties: { verdict },
  });
}

function physicalLocation({ path, line = 1, column, length = 0 }: SarifPlace): object {
  // Through UTF-8, as half a surrogate pair cannot be put in a URI.
  const uri = Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");
  const columns = column !== undefined && { startColumn: column, endColumn: column + length };
  return { artifactLocation: { uri }, region: { startLine: Math.max(1, line), ...columns } };
}
