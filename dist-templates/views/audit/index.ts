import { readDenials } from "#hooks/denials.ts";
import { archivedRunIds } from "#runtime/runs/archive.ts";
import { runIds } from "#runtime/runs/store.ts";
import { explainError } from "#system/errors.ts";
import { type History, readHistory } from "./history.ts";
import { type Audit, Tally } from "./tally.ts";

export interface AuditOptions {
  /** A day, as YYYY-MM-DD in UTC. */
  since?: string;
  /** Whether runs that a scenario answered count. */
  scripted?: boolean;
}

export interface AuditResult extends Audit {
  /** How many scripted runs were not counted. */
  leftOut: number;
  unreadable: { run: string; error: { code: string; message: string } }[];
}

/** Hands each past run that counts to `take`, oldest first, and gives what was passed over. */
export async function eachPastRun(
  root: string,
  { since = "", scripted }: AuditOptions,
  take: (history: History, id: string) => void,
): Promise<Pick<AuditResult, "leftOut" | "unreadable">> {
  const unreadable: AuditResult["unreadable"] = [];
  let leftOut = 0;
  // A run's id begins with its day, so older runs need not be read.
  const firstId = since.replaceAll("-", "");
  for (const id of [...new Set([...archivedRunIds(root), ...runIds(root)])].sort().filter((id) => id >= firstId)) {
    try {
      const history = await readHistory(root, id);
      // Only the latest runs of `opc gate` are kept, so counting them would tilt every figure towards this week.
      if (history.run.workflow.kind === "gate") continue;
      if (history.run.progress.scripted && !scripted) leftOut++;
      else take(history, id);
    } catch (error) {
      const { code, message } = explainError(error);
      unreadable.push({ run: id, error: { code, message } });
    }
  }
  return { leftOut, unreadable };
}

export async function auditProject(root: string, options: AuditOptions = {}): Promise<AuditResult> {
  const { since = "" } = options;
  const tally = new Tally();
  const passedOver = await eachPastRun(root, options, (history) => tally.addRun(history));
  for (const denial of readDenials(root)) {
    if (denial.at >= since && !Number.isNaN(Date.parse(denial.at))) tally.addDenial(denial);
  }
  return { ...tally.audit, ...passedOver };
}
