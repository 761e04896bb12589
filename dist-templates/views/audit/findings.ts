/** What checks and reviewers objected to in past runs, whether or not it was fixed afterwards. */
import { withoutItems } from "#protocol/address.ts";
import { allVisits } from "#protocol/trace.ts";
import { plain } from "#system/terminal.ts";
import { type AuditOptions, eachPastRun } from "./index.ts";

export interface PastFinding {
  run: string;
  check: string;
  problem: string;
}

/** Few enough, and short enough, to read in one prompt. */
const MOST = 100;
/** One long run must not crowd out the others. */
const MOST_OF_A_RUN = 20;
const HALF_LENGTH = 200;

/** Oldest first. */
export async function latestFindings(root: string, options: AuditOptions): Promise<PastFinding[]> {
  let latest: PastFinding[] = [];
  await eachPastRun(root, options, ({ run }, id) => {
    const found = allVisits(run.trace.visits)
      .flatMap(({ rounds }) => rounds)
      .filter(({ verdict, judges }) => verdict !== "blocked" && judges.length > 0)
      .flatMap(({ findings }) => findings)
      .filter(({ severity }) => severity !== "suggestion")
      .map(({ address, problem }) => ({ run: id, check: withoutItems(address), problem: shortened(problem) }));
    const distinct = new Map(found.map((finding) => [finding.problem, finding]));
    latest = [...latest, ...[...distinct.values()].slice(0, MOST_OF_A_RUN)].slice(-MOST);
  });
  return latest;
}

/** A command's finding has its headline first, and its cause last. */
function shortened(problem: string): string {
  const line = problem.trim().replace(/\s+/g, " ");
  return line.length > 2 * HALF_LENGTH ? `${line.slice(0, HALF_LENGTH)} ... ${line.slice(-HALF_LENGTH)}` : line;
}

export function findingsText(findings: PastFinding[]): string {
  const lines = findings.map(({ run, check, problem }) => `${run}  ${check}  ${problem}`);
  return plain(lines.join("\n")) || "No past run has a critical finding or a warning.";
}
