import type { RunFinding } from "#protocol/findings.ts";
import type { Visit } from "#protocol/trace.ts";
import { RESOLUTIONS, type Tone } from "../terminal/wording.ts";

export interface FindingStatus {
  /** A word or two. */
  label: string;
  tone?: Tone;
  /** What the fixer said, and what the next round made of it. */
  fixerNote?: string;
}

/** What became of each finding of one round. A fixer's word alone never closes one. */
export function findingStatusesOf(
  visit: Visit,
  index: number,
  open: ReadonlySet<RunFinding>,
): Map<RunFinding, FindingStatus> {
  const [round, next] = visit.rounds.slice(index, index + 2);
  const keyOf = ({ address, problem }: RunFinding): string => `${address}\n${problem}`;
  const again = new Set(next?.findings.map(keyOf));
  const resolutions = new Map(round?.fix?.resolutions.map((said) => [round.fix?.findings[said.finding - 1], said]));

  const statusOf = (finding: RunFinding): FindingStatus => {
    if (finding.deferred) return { label: "deferred", tone: "mixed" };
    if (open.has(finding)) {
      if (finding.severity === "suggestion") return { label: "open" };
      return { label: visit.skipped ? "open, skipped by a person" : "open", tone: "bad" };
    }
    if (!next) {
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
      return [
        finding,
        { ...statusOf(finding), fixerNote: said && `Reported as ${RESOLUTIONS[said.status]}: ${said.note}` },
      ];
    }),
  );
}
