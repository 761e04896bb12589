import type { Resolution } from "#protocol/answers.ts";
import type { RunFinding } from "#protocol/findings.ts";
import { allVisits, openFindings, type Round, type Visit } from "#protocol/trace.ts";
import { RESOLUTIONS, type Tone } from "../terminal/wording.ts";
import type { ReportFacts } from "./facts.ts";

export interface FindingStatus {
  /** A word or two. */
  label: string;
  tone?: Tone;
  /** What the fixer said, and what the next round made of it. */
  fixerNote?: string;
}

/** Gives what became of each finding of one round of a visit. */
export type FindingStatuses = (visit: Visit, round: number) => Map<RunFinding, FindingStatus>;

interface Later {
  open: ReadonlySet<RunFinding>;
  undone: ReadonlySet<Visit>;
  /** The deferred findings that a step has taken off the list, by `placeOf`. */
  cleared: ReadonlyMap<string, FindingStatus>;
}

const placeOf = ({ problem, location }: RunFinding): string => `${location}\n${problem}`;

export function findingStatuses({ run: { trace }, undone }: ReportFacts): FindingStatuses {
  const cleared = new Map<string, FindingStatus>();
  for (const visit of allVisits(trace.visits)) {
    const [first] = visit.rounds;
    if (visit.verdict !== "pass" || first?.judges.length !== 0) continue;
    for (const [finding, said] of resolutionsOf(first)) {
      const label = `${RESOLUTIONS[said.status === "already-clean" ? said.status : "fixed"]} at ${visit.address}`;
      const status: FindingStatus = undone.has(visit)
        ? { label: `${label}, then undone`, tone: "mixed" }
        : { label, tone: "good" };
      if (finding) cleared.set(placeOf(finding), { ...status, fixerNote: noteOf(said) });
    }
  }
  for (const finding of trace.deferred) cleared.delete(placeOf(finding));
  const later = { open: new Set(openFindings(trace)), undone, cleared };
  return (visit, index) => statusesOf(visit, index, later);
}

function resolutionsOf(round: Round | undefined): Map<RunFinding | undefined, Resolution> {
  return new Map(round?.fix?.resolutions.map((said) => [round.fix?.findings[said.finding - 1], said]));
}

function noteOf({ status, note }: Resolution): string {
  return `Reported as ${RESOLUTIONS[status]}: ${note}`;
}

/** A fixer's word alone never closes a finding. */
function statusesOf(visit: Visit, index: number, { open, undone, cleared }: Later): Map<RunFinding, FindingStatus> {
  const [round, next] = visit.rounds.slice(index, index + 2);
  const keyOf = ({ address, problem }: RunFinding): string => `${address}\n${problem}`;
  const again = new Set(next?.findings.map(keyOf));
  const resolutions = resolutionsOf(round);

  const statusOf = (finding: RunFinding): FindingStatus => {
    if (finding.deferred) return cleared.get(placeOf(finding)) ?? { label: "deferred", tone: "mixed" };
    if (open.has(finding)) {
      if (finding.severity === "suggestion") return { label: "open" };
      return { label: visit.skipped ? "open, skipped by a person" : "open", tone: "bad" };
    }
    if (!next) {
      if (undone.has(visit)) return { label: "undone with the work" };
      if (visit.verdict) return { label: visit.route ? `routed on ${visit.route.key}` : "judged again later" };
      return { label: "not yet judged again", tone: "mixed" };
    }
    const later = `round ${index + 2}`;
    if (again.has(keyOf(finding))) return { label: `found again in ${later}`, tone: "mixed" };
    if (next.verdict === "pass") return { label: `gone in ${later}`, tone: "good" };
    // A round that fails early never reaches its reviewers, and a failing command words its finding anew each time.
    if (next.findings.some(({ address }) => address === finding.address)) return { label: `judged again in ${later}` };
    if (next.judges.includes(finding.address)) return { label: `gone in ${later}`, tone: "good" };
    return { label: `not judged in ${later}` };
  };
  return new Map(
    round?.findings.map((finding) => {
      const said = resolutions.get(finding);
      return [finding, { ...statusOf(finding), ...(said && { fixerNote: noteOf(said) }) }];
    }),
  );
}
