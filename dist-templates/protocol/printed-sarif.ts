/** Reads the findings out of a SARIF log that a command printed. */

import type { Finding, Severity } from "./findings.ts";
import { isRecord, type Json } from "./json.ts";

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

/** The findings, or why there are none to trust. */
export function sarifFindings(log: Json, root: string): Finding[] | string {
  const runs = at(log, "runs");
  if (!Array.isArray(runs) || runs.length === 0) return "What it printed has no `runs`.";
  const findings: Finding[] = [];
  for (const run of runs) {
    const results = at(run, "results");
    // In SARIF, only an empty list means that nothing was found.
    if (!Array.isArray(results) || !results.every(isRecord))
      return "A run in what it printed has no list of `results`.";
    const rules = listAt(run, "tool", "driver", "rules");
    // CodeQL keeps its rules, and so the level of its results, with the query packs.
    const packed = listAt(run, "tool", "extensions").flatMap((extension) => listAt(extension, "rules"));
    const byId = new Map([...packed, ...rules].map((rule) => [at(rule, "id"), rule]));
    const found = results.filter(isOpen).map((result) => {
      const rule = byId.get(result.ruleId ?? at(result, "rule", "id")) ?? rules[Number(result.ruleIndex)];
      return sarifFinding(result, rule, run, root);
    });
    // What a tool found before it broke off can fail a check, but cannot pass it.
    const failed = listAt(run, "invocations").some((invocation) => at(invocation, "executionSuccessful") === false);
    if (failed && !found.some(({ severity }) => severity === "critical"))
      return `What it printed says that the tool did not finish${failureReason(run)}.`;
    for (const finding of found) findings.push(finding);
  }
  return findings;
}

function isOpen(result: Record<string, unknown>): boolean {
  const suppressed = listAt(result, "suppressions").some((entry) => (at(entry, "status") ?? "accepted") === "accepted");
  return !suppressed && result.baselineState !== "absent" && result.kind !== "pass" && result.kind !== "notApplicable";
}

function sarifFinding(result: Record<string, unknown>, rule: unknown, run: unknown, root: string): Finding {
  const level = result.level ?? (result.kind === "informational" ? "none" : at(rule, "defaultConfiguration", "level"));
  const id = textAt(result, "ruleId") ?? textAt(rule, "id");
  const message =
    messageOf(result.message, rule, run) ?? textAt(rule, "shortDescription", "text") ?? "The tool gave no message.";
  const place = at(result, "locations", 0, "physicalLocation");
  const uri = uriOf(at(place, "artifactLocation"), run);
  const line = at(place, "region", "startLine");
  const fix = messageOf(at(result, "fixes", 0, "description"), rule, run);
  return {
    severity: LEVELS.get(level) ?? "warning",
    problem: id ? `${message} (${id})` : message,
    ...(uri && { location: pathOf(uri, root) + (typeof line === "number" ? `:${line}` : "") }),
    ...(fix && { fix }),
  };
}

/** A message is its own text, or the id of a template that its rule or its tool has. Either may take arguments. */
function messageOf(message: unknown, rule: unknown, run: unknown): string | undefined {
  const id = textAt(message, "id") ?? "";
  const tables = [at(rule, "messageStrings"), ...componentsOf(run).map((tool) => at(tool, "globalMessageStrings"))];
  const template = textAt(message, "text") ?? tables.map((table) => textAt(table, id, "text")).find(Boolean);
  const values = listAt(message, "arguments");
  // Many tools write braces plainly where they give no arguments.
  if (values.length === 0) return template;
  return template?.replace(/\{\{|\}\}|\{(\d+)\}/g, (found, index?: string) =>
    index === undefined ? found.charAt(0) : String(values[Number(index)] ?? found),
  );
}

function componentsOf(run: unknown): unknown[] {
  return [at(run, "tool", "driver"), ...listAt(run, "tool", "extensions")];
}

/** The errors that the tool reported about itself, after a colon. */
function failureReason(run: unknown): string {
  const descriptors = componentsOf(run).flatMap((tool) => listAt(tool, "notifications"));
  const reasons = listAt(run, "invocations").flatMap((invocation) => [
    ...[...listAt(invocation, "toolExecutionNotifications"), ...listAt(invocation, "toolConfigurationNotifications")]
      .filter((notification) => at(notification, "level") !== "note")
      .sort((one, other) => Number(at(other, "level") === "error") - Number(at(one, "level") === "error"))
      .map((notification) => {
        const descriptor = descriptors.find((known) => at(known, "id") === at(notification, "descriptor", "id"));
        return messageOf(at(notification, "message"), descriptor, run) ?? textAt(notification, "exception", "message");
      }),
    textAt(invocation, "exitCodeDescription"),
    textAt(invocation, "processStartFailureMessage"),
  ]);
  const shown = reasons.flatMap((reason) => reason?.slice(0, 300).replace(/\.?\s*$/, "") ?? []).slice(0, 3);
  return shown.length > 0 ? `: ${shown.join("; ")}` : "";
}

/** A location may point into the run's `artifacts`, and be relative to a named base, which may itself be relative. */
function uriOf(given: unknown, run: unknown): string | undefined {
  let location = textAt(given, "uri") ? given : at(run, "artifacts", Number(at(given, "index")), "location");
  let uri = textAt(location, "uri");
  const seen = new Set<string>();
  while (uri !== undefined && !/^(\/|[a-z]+:)/i.test(uri)) {
    const base = textAt(location, "uriBaseId");
    if (base === undefined || seen.has(base)) break;
    seen.add(base);
    location = at(run, "originalUriBaseIds", base);
    uri = (textAt(location, "uri")?.replace(/\/?$/, "/") ?? "") + uri;
  }
  return uri;
}

function pathOf(uri: string, root: string): string {
  let path = uri.replace(/^file:(\/\/)?/, "");
  try {
    path = decodeURIComponent(path);
  } catch {
    // Some tools write plain paths, in which a percent sign is only itself.
  }
  const inRoot = `${withDrive(root)}/`;
  return root && withDrive(path).startsWith(inRoot) ? withDrive(path).slice(inRoot.length) : path.replace(/^\.\//, "");
}

/** `C:\a` on Windows is `/C:/a` or `/c:/a` in a URI. This gives them one form. */
function withDrive(path: string): string {
  const [start, drive] = /^\/?([a-z]):[\\/]/i.exec(path) ?? [];
  return start ? `${drive?.toLowerCase()}:/${path.slice(start.length).replaceAll("\\", "/")}` : path;
}
