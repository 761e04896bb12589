/** One judging of a step's checks. Code computes the verdict here, and nowhere else. */
import type { ChangeResult, PassedGate } from "#protocol/effects.ts";
import { type RunFinding, SEVERITIES, type Severity, type Verdict, worstFirst } from "#protocol/findings.ts";
import { tamperingSince } from "./agents.ts";
import { critical, messageOf, notify, runtime, someOf } from "./context.ts";
import { addDeferred } from "./deferred.ts";
import { type Plan, type Planned, planChecks } from "./plan.ts";
import type { Check, Context, Ending, Judged, Probe, Review } from "./types.ts";

export async function judgeStep(at: Context, check: Check, warnings?: "iterate" | "defer"): Promise<Ending> {
  const plan = planChecks(at, check, warnings);
  const probed = await runProbes(at, plan, check.kind === "gate");
  const results = [...probed.results];
  const reviews = probed.chosen.filter((planned): planned is Planned<Review> => planned.check.kind === "review");
  if (reviews.length > 0 && verdictOf(results) !== "blocked" && verdictOf(results) !== "fail") {
    results.push(...(await runReviews(at, reviews)));
  }

  const verdict = verdictOf(results);
  const findings = worstFirst(results.flatMap((judged) => judged.findings));
  at.visit.rounds.push({ verdict, findings, judges: results.flatMap(({ judges }) => judges ?? []) });
  const deferred = findings.filter((finding) => finding.deferred);
  addDeferred(at, deferred);
  // A pass that the step's own `warnings: defer` made possible is not the gate's.
  if (verdict === "pass" && probed.snapshot && !(warnings === "defer" && deferred.length > 0)) {
    await leaveEvidence(at, plan.gates, probed.snapshot);
  }
  if (probed.snapshot) await withdrawEvidence(at, results, probed.snapshot);
  const obstacle = results.find(({ unable }) => unable)?.findings[0];
  return {
    verdict,
    findings,
    fields: { ...(check.kind === "run" && results.find(({ own }) => own)?.fields), rounds: countJudgings(at) },
    reason: obstacle?.problem.split("\n")[0],
    halts: results.find(({ halts }) => halts)?.halts,
  };
}

function countJudgings(at: Context): number {
  return at.visit.rounds.filter((round) => round.judges.length > 0 || !round.fix).length;
}

/** `own` marks the step's own check, as against one that an extension added. */
type Result = Judged & { own?: boolean; partOf?: PassedGate[] };

function verdictOf(results: Judged[]): Verdict {
  if (results.some(({ unable }) => unable)) return "blocked";
  const counted = results.flatMap(({ findings }) => findings).filter(({ deferred }) => !deferred);
  if (counted.some(({ severity }) => severity === "critical")) return "fail";
  return counted.some(({ severity }) => severity === "warning") ? "iterate" : "pass";
}

/**
 * Runs the checks that need no model, in order. A gate must pass on files that hold still, so if its commands changed
 * any (a formatter, a report), it runs once more.
 */
async function runProbes(
  at: Context,
  plan: Plan,
  isGate: boolean,
): Promise<{ results: Result[]; chosen: Planned[]; snapshot?: string }> {
  if (plan.hollow) {
    const problem = "Every command of this gate is an empty var, so nothing was checked. Set one in .opc/opc.yaml.";
    return { results: [{ findings: [critical(at, problem)], unable: true }], chosen: [] };
  }
  const globs = [...new Set(plan.checks.flatMap(({ paths }) => paths))];
  for (let pass = 1; ; pass++) {
    const needsChange = isGate || globs.length > 0;
    const change = needsChange
      ? await runtime(at, { kind: "change", since: at.since, globs, patch: false })
      : undefined;
    const chosen = plan.checks.filter(({ paths }) => paths.every((list) => change?.touched[globs.indexOf(list)]));
    const results: Result[] = [];
    for (const planned of chosen) {
      if (planned.check.kind === "review") continue;
      results.push(await judgeOne(at, planned, () => (planned.check as Probe).judge(planned.at)));
    }

    const settled = { results, chosen, snapshot: change?.snapshot };
    if (!isGate || !change || !chosen.some(({ check }) => check.kind === "run")) return settled;
    const { changed, added } = await runtime(at, { kind: "edits", snapshot: change.snapshot });
    if (changed.length + added.length === 0) return settled;
    if (pass === 2) {
      const problem = `The gate's commands change files each time they run: ${someOf([...changed, ...added])}.`;
      const finding = critical(at, `${problem} Add them to .gitignore, or write them to $OPC_ARTIFACTS.`);
      return { results: [{ findings: [finding], unable: true }, ...results], chosen };
    }
  }
}

async function runReviews(at: Context, reviews: Planned<Review>[]): Promise<Result[]> {
  const change: ChangeResult = await runtime(at, { kind: "change", since: at.since, globs: [], patch: true });
  const results = await Promise.all(
    reviews.map((planned) => judgeOne(at, planned, () => planned.check.judge(planned.at, change))),
  );
  const tampering = await tamperingSince(at, change.snapshot);
  return tampering ? [{ findings: tampering.findings, unable: true, halts: true }, ...results] : results;
}

async function judgeOne(step: Context, planned: Planned, judge: () => Promise<Judged>): Promise<Result> {
  const { at, most, defer, moderate, partOf } = planned;
  const raw = await orUnable(at, judge);
  const judged = moderate ? moderate(at, raw) : raw;
  const unable = most === "suggestion" && !judged.halts ? undefined : judged.unable;
  const findings = judged.findings.map((finding): RunFinding => {
    const severity = unable ? finding.severity : milder(finding.severity, most);
    return { ...finding, severity, ...(defer && severity === "warning" && { deferred: true }) };
  });
  return { judges: [at.address], ...judged, findings, unable, own: at.address === step.address, partOf };
}

export function milder(one: Severity, other: Severity): Severity {
  return SEVERITIES.indexOf(one) > SEVERITIES.indexOf(other) ? one : other;
}

/** A check that throws could not run. */
export function orUnable(at: Context, judge: () => Promise<Judged>): Promise<Judged> {
  return judge().catch((error) => ({ findings: [critical(at, messageOf(error))], unable: true }));
}

async function leaveEvidence(at: Context, gates: PassedGate[], snapshot: string): Promise<void> {
  if (gates.length === 0) return;
  await runtime(at, { kind: "evidence", gates, snapshot, since: at.since }).catch((error) =>
    notify(at, `The pass could not be kept as evidence: ${messageOf(error)}`),
  );
}

/** A check that finds fault takes back the earlier passes of the gates around it. One that could not run does not. */
async function withdrawEvidence(at: Context, results: Result[], snapshot: string): Promise<void> {
  const faulting = results.filter((result) => ["fail", "iterate"].includes(verdictOf([result])));
  const gates = [...new Set(faulting.flatMap(({ partOf }) => partOf ?? []))];
  if (gates.length === 0) return;
  await runtime(at, { kind: "withdraw", gates, snapshot }).catch((error) =>
    notify(at, `An earlier pass could not be taken back: ${messageOf(error)}`),
  );
}
