import type { Finding, RunFinding } from "#protocol/findings.ts";
import type { Context } from "./types.ts";

/** Two reports of one problem in one place are one deferred finding, whoever made them. */
export function deferralKey({ problem, location }: Finding): string {
  return JSON.stringify([problem, location ?? ""]);
}

export function addDeferred(at: Context, findings: RunFinding[]): void {
  const known = new Set(at.branch.deferred.map(deferralKey));
  const fresh = findings.filter((finding) => !known.has(deferralKey(finding)) && known.add(deferralKey(finding)));
  // Concurrent branches start from the same list, so it is replaced and never changed.
  at.branch.deferred = [...at.branch.deferred, ...fresh];
}

/** Marks them in place, so that the steps that reported them no longer list them as open. */
export function deferWarnings(at: Context, findings: RunFinding[]): void {
  const warnings = findings.filter(({ severity }) => severity === "warning");
  for (const warning of warnings) warning.deferred = true;
  addDeferred(at, warnings);
}

/** Takes fixed findings off the list, unless the check has just reported them again. */
export function dropDeferred(at: Context, fixed: Finding[], reportedAgain: Finding[]): void {
  const gone = new Set(fixed.map(deferralKey));
  for (const finding of reportedAgain) gone.delete(deferralKey(finding));
  at.branch.deferred = at.branch.deferred.filter((finding) => !gone.has(deferralKey(finding)));
}
