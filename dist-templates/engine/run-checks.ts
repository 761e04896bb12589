/** Runs the checks of a plan: first the probes (commands, scans and assertions), which need no model, then reviews. */
import type { PassedGate } from "#protocol/effects.ts";
import type { RunFinding } from "#protocol/findings.ts";
import { tamperingSince } from "./agents.ts";
import { critical, messageOf, notify, runtime, someOf } from "./context.ts";
import type { Plan, Planned } from "./plan.ts";
import type { Context, Judged, Probe, Review } from "./types.ts";
import { milder } from "./verdict.ts";

export interface CheckResult extends Judged, Pick<Probe, "label"> {
  /** It is the step's own check, and not one that an extension added. */
  own?: boolean;
  /** The named gates that the check is a part of. */
  partOf?: PassedGate[];
}

interface Probed {
  results: CheckResult[];
  /** The reviews that apply to this change. They have not run yet. */
  reviews: Planned<Review>[];
  /** The files that were judged. Absent where neither a gate nor `paths` needed to know. */
  snapshot?: string;
  ranCommand?: boolean;
}

/** A gate must pass on files that hold still. If its commands changed any (a formatter, a report), it runs once more. */
export async function runProbes(at: Context, plan: Plan, isGate: boolean): Promise<Probed> {
  if (plan.empty) {
    const problem = "Every command of this gate is an empty var, so nothing was checked. Set one in .opc/opc.yaml.";
    return { results: [couldNotRun(at, problem)], reviews: [] };
  }

  const first = await runProbesOnce(at, plan, isGate);
  if (!isGate || (await filesChangedBy(at, first)).length === 0) return first;

  const second = await runProbesOnce(at, plan, isGate);
  const changedAgain = await filesChangedBy(at, second);
  if (changedAgain.length === 0) return second;

  const problem = `The gate's commands change files each time they run: ${someOf(changedAgain)}.`;
  const hint = "Add them to .gitignore, or write them to $OPC_ARTIFACTS.";
  return { results: [couldNotRun(at, `${problem} ${hint}`), ...second.results], reviews: [] };
}

async function runProbesOnce(at: Context, plan: Plan, isGate: boolean): Promise<Probed> {
  const globs = [...new Set(plan.checks.flatMap((planned) => planned.paths))];
  const needsChange = isGate || globs.length > 0;
  const change = needsChange ? await runtime(at, { kind: "change", since: at.since, globs, patch: false }) : undefined;
  const applies = (planned: Planned): boolean => planned.paths.every((list) => change?.touched[globs.indexOf(list)]);

  const probed: Probed = { results: [], reviews: [], snapshot: change?.snapshot };
  const chosen = plan.checks.filter(applies);
  if (isGate && globs.length > 0 && chosen.length === 0) {
    notify(at, `Nothing was checked, as no changed file matches \`paths\`: ${someOf([...new Set(globs.flat())])}.`);
  }
  for (const planned of chosen) {
    const { check } = planned;
    if (check.kind === "review") probed.reviews.push({ ...planned, check });
    else probed.results.push({ ...(await runCheck(at, planned, () => check.judge(planned.at))), label: check.label });
    if (check.kind === "run") probed.ranCommand = true;
  }
  return probed;
}

async function filesChangedBy(at: Context, { ranCommand, snapshot }: Probed): Promise<string[]> {
  if (!ranCommand || !snapshot) return [];
  const { changed, added } = await runtime(at, { kind: "edits", snapshot });
  return [...changed, ...added];
}

/** Runs the reviews side by side. If a file changes meanwhile, the run halts. */
export async function runReviews(at: Context, reviews: Planned<Review>[]): Promise<CheckResult[]> {
  if (reviews.length === 0) return [];
  // The reviews share one diff, so it may leave out only what a gate around all of them has passed.
  const gates = reviews[0]?.at.gates?.filter((gate) => reviews.every((planned) => planned.at.gates?.includes(gate)));
  const change = await runtime(at, { kind: "change", since: at.since, gates, globs: [], patch: true });
  const results = await Promise.all(
    reviews.map((planned) => runCheck(at, planned, () => planned.check.judge(planned.at, change))),
  );
  const tampering = await tamperingSince(at, change.snapshot);
  return tampering ? [{ findings: tampering.findings, unable: true, halts: true }, ...results] : results;
}

/** Runs one check, and applies what it inherits from the gates around it: a cap on severity, and deferring. */
async function runCheck(step: Context, planned: Planned, judge: () => Promise<Judged>): Promise<CheckResult> {
  const { at, maxSeverity, defer, moderate, partOf } = planned;
  const raw = await orUnable(at, judge);
  const judged = moderate ? moderate(at, raw) : raw;

  // A check that can only suggest does not block the step when it cannot run.
  const isAdvisory = maxSeverity === "suggestion" && !judged.halts;
  const unable = isAdvisory ? undefined : judged.unable;
  const findings = judged.findings.map((finding): RunFinding => {
    const severity = unable ? finding.severity : milder(finding.severity, maxSeverity);
    return defer && severity === "warning" ? { ...finding, severity, deferred: true } : { ...finding, severity };
  });
  return { judges: [at.address], ...judged, findings, unable, own: at.address === step.address, partOf };
}

/** A check that throws could not run. */
export function orUnable(at: Context, judge: () => Promise<Judged>): Promise<Judged> {
  return judge().catch((error) => couldNotRun(at, messageOf(error)));
}

function couldNotRun(at: Context, problem: string): Judged {
  return { findings: [critical(at, problem)], unable: true };
}
