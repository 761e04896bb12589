export type Severity = "critical" | "warning" | "suggestion";
export type Verdict = "pass" | "iterate" | "fail" | "blocked";

/** From worst to mildest. */
export const SEVERITIES: readonly Severity[] = ["critical", "warning", "suggestion"];
/** What a strategist can confirm, besides that a step is blocked. `on` can route these. */
export const CONFIRMATIONS = ["invalid-plan", "architectural-call"] as const;
export type Confirmation = (typeof CONFIRMATIONS)[number];

export function isConfirmation(outcome: string): outcome is Confirmation {
  return CONFIRMATIONS.some((known) => known === outcome);
}

/** The key of the route that is taken in place of a halt. */
export const HALT = "halt";

/** From best to worst. */
export const VERDICTS: readonly Verdict[] = ["pass", "iterate", "fail", "blocked"];

export interface Finding {
  /** The same for the same finding in every run. */
  id?: string;
  /** A scan found it in the change, so a person can accept it by its id. */
  acceptable?: true;
  severity: Severity;
  problem: string;
  /** `path` or `path:line`, from the project root. */
  location?: string;
  why?: string;
  fix?: string;
}

/** A finding as a run holds it. */
export interface RunFinding extends Finding {
  /** The check, reviewer or step that reported it. */
  address: string;
  /** The reviewer's role. */
  role?: string;
  /** The reviewer could not back it with a reason, a fix and a location that exists. */
  ungrounded?: true;
  /** It joined the run's `deferred` list and did not count towards the verdict. */
  deferred?: true;
}

/** A finding that no longer counts, with who accepted it, when (an ISO time) and why. */
export interface AcceptedFinding extends Finding {
  id: string;
  accepted: { by: string; at: string; reason: string };
}

export function acceptedWords({ problem, accepted }: AcceptedFinding): string {
  return `${problem} Accepted by ${accepted.by}: ${accepted.reason}`;
}

export function worstVerdict(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.findLast((verdict) => verdicts.includes(verdict)) ?? "pass";
}

export function worstFirst<T extends Finding>(findings: readonly T[]): T[] {
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

/** Reviewers also write `path:line:column` and `path:line-line`. */
export function splitLocation(location: string): { path: string; line?: number } {
  const [, path, line] = /^(.+?):(\d+)(?:[-:]\d+)*$/s.exec(location) ?? [];
  return path === undefined ? { path: location } : { path, line: Number(line) };
}
