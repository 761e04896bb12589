/** A person accepts a scan's finding: it stays in the change, and no longer counts. */
import type { AcceptedFinding, RunFinding } from "#protocol/findings.ts";
import { currentActor } from "#runtime/runs/actor.ts";
import { signed } from "#runtime/runs/debt.ts";
import { Run } from "#runtime/runs/run.ts";
import { findingsOf } from "#runtime/runs/state.ts";
import { isOver, readSummaries } from "#runtime/runs/summary.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { writeAccepted } from "#workspace/accepted.ts";

/** How many of the latest runs are searched for an id, besides the unfinished ones. */
const SEARCHED_RUNS = 30;

export interface Acceptance {
  finding: AcceptedFinding;
  /** The folder whose `.opc/accepted/` has its record. */
  tree: string;
  /** The unfinished runs that reported it. */
  waiting: Run[];
}

/** Accepts all of them, or none. */
export async function accept(root: string, ids: string[], reason: string, program: string): Promise<Acceptance[]> {
  if (reason.trim() === "") throw new OpcError("no-reason", "Say why it is accepted after --reason.", EXIT.usage);
  const runs = await latestRuns(root, program);
  const open = new Map(runs.map((run) => [run, findingsOf(run)]));
  const actor = currentActor();
  const accepted = signed(actor, reason);
  const acceptances = [...new Set(ids)].map((id): Acceptance => {
    const reportedBy = (run: Run): RunFinding | undefined => open.get(run)?.find((finding) => finding.id === id);
    const reporters = runs.filter(reportedBy);
    const [latest] = reporters;
    const found = latest && reportedBy(latest);
    if (!latest || !found) {
      const hint = `\`${program} gate NAME\` lists the findings of the files as they are, each with its id.`;
      throw new OpcError("unknown-finding", `No recent run here has an open finding "${id}". ${hint}`, EXIT.usage);
    }
    if (!found.acceptable) {
      const message = `Finding ${id} comes from ${found.address}, and only what a scan finds in the change can be accepted.`;
      throw new OpcError(
        "not-acceptable",
        `${message} Fix it, or skip the step or waive the gate, which records debt.`,
      );
    }
    const waiting = reporters.filter((run) => !isOver(run.status) && run.tree === latest.tree);
    return { finding: { ...found, id, accepted }, tree: latest.tree, waiting };
  });

  for (const { finding, tree } of acceptances) {
    writeAccepted(tree, finding);
    const unfinished = runs.filter((run) => !isOver(run.status) && run.tree === tree);
    for (const run of unfinished) await run.record(() => [{ type: "accepted", finding: finding.id, actor }]);
  }
  return acceptances;
}

/** Newest first. A run that cannot be read has no finding to offer. */
async function latestRuns(root: string, program: string): Promise<Run[]> {
  const chosen = readSummaries(root)
    .reverse()
    .filter(({ status }, index) => index < SEARCHED_RUNS || !isOver(status));
  const loaded = await Promise.allSettled(chosen.map(({ run }) => Run.load(root, run, { program })));
  return loaded.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
}
