/** One round of a step's checks, from the plan to the verdict. */
import { type Verdict, worstFirst } from "#protocol/findings.ts";
import { refreshChange } from "./change-files.ts";
import { addDeferred } from "./deferred.ts";
import { leaveEvidence, withdrawEvidence } from "./evidence.ts";
import { notePasses } from "./known-checks.ts";
import { planChecks } from "./plan.ts";
import { type CheckResult, runProbes, runReviews } from "./run-checks.ts";
import type { Check, Context, Ending } from "./types.ts";
import { verdictOf } from "./verdict.ts";

/** `warnings` is the step's own setting, which overrides its gate's. */
export async function judgeStep(at: Context, check: Check, warnings?: "iterate" | "defer"): Promise<Ending> {
  if (at.change) await refreshChange(at);
  let plan = planChecks(at, check, warnings);
  let probed = await runProbes(at, plan, check.kind === "gate");
  // A gate's command may have added a file that its other checks must see.
  if (at.change && check.kind === "gate" && probed.ranCommand && (await refreshChange(at))) {
    plan = planChecks(at, check, warnings);
    probed = await runProbes(at, plan, true);
  }
  if (probed.snapshot) notePasses(at, probed.snapshot, probed.results);
  const reviewed = isWorthReviewing(verdictOf(probed.results)) ? await runReviews(at, probed.reviews) : [];
  const results = [...probed.results, ...reviewed];

  const verdict = verdictOf(results);
  const findings = worstFirst(results.flatMap((result) => result.findings));
  const deferred = findings.filter((finding) => finding.deferred);
  at.visit.rounds.push({ verdict, findings, judges: results.flatMap((result) => result.judges ?? []) });
  addDeferred(at, deferred);

  if (probed.snapshot) {
    // The gate alone would not have passed, so this is no evidence for it.
    const passedByDeferring = warnings === "defer" && deferred.length > 0;
    if (verdict === "pass" && !passedByDeferring) await leaveEvidence(at, plan.gates, probed.snapshot);
    await withdrawEvidence(at, results, probed.snapshot);
  }

  const ownFields = results.find((result) => result.own)?.fields;
  return {
    verdict,
    findings,
    fields: { ...ownFields, rounds: countRounds(at) },
    failures: results.reduce((sum, result) => sum + (result.failures ?? 0), 0),
    reason: blockedReason(results),
    halts: results.find((result) => result.halts)?.halts,
  };
}

/** Reviewers cost money, so they are not shown work that the commands and scans have already rejected. */
function isWorthReviewing(verdict: Verdict): boolean {
  return verdict === "pass" || verdict === "iterate";
}

/** Why the first check that could not run could not, in one line. */
function blockedReason(results: CheckResult[]): string | undefined {
  const blocker = results.find((result) => result.unable);
  return blocker?.findings[0]?.problem.split("\n")[0];
}

/** A round that only hands a fixer the findings of `first` ran no check, and does not count. */
function countRounds(at: Context): number {
  return at.visit.rounds.filter((round) => round.judges.length > 0 || !round.fix).length;
}
