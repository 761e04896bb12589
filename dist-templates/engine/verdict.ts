/** Code computes a verdict here, and nowhere else. */
import { SEVERITIES, type Severity, type Verdict } from "#protocol/findings.ts";
import type { Judged } from "./types.ts";

export function verdictOf(results: Judged[]): Verdict {
  if (results.some((result) => result.unable)) return "blocked";
  const open = results.flatMap((result) => result.findings).filter((finding) => !finding.deferred);
  if (open.some((finding) => finding.severity === "critical")) return "fail";
  if (open.some((finding) => finding.severity === "warning")) return "iterate";
  return "pass";
}

export function milder(one: Severity, other: Severity): Severity {
  return SEVERITIES.indexOf(one) > SEVERITIES.indexOf(other) ? one : other;
}
