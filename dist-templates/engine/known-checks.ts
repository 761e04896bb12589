/** What agents are told of the checks: a writer which commands will judge it, and a reviewer what has passed. */
import type { Check, Context, Judged, Probe, Step } from "./types.ts";

function probesIn(check: Check): Probe[] {
  if (check.kind === "gate") return check.gate().checks.flatMap(probesIn);
  return check.kind === "review" ? [] : [check];
}

/** The commands of the first of these steps that judges with any. */
export function judgingCommands(steps: readonly Step[]): string[] | undefined {
  for (const { judgesWith } of steps) {
    const commands = judgesWith ? probesIn(judgesWith).filter(({ kind }) => kind === "run") : [];
    if (commands.length > 0) return [...new Set(commands.flatMap(({ label }) => label ?? []))];
  }
  return undefined;
}

/** A check that finds anything takes back its earlier pass. */
export function notePasses({ branch }: Context, snapshot: string, results: (Judged & Pick<Probe, "label">)[]): void {
  const labels = (judged: typeof results): string[] => judged.flatMap(({ label }) => label ?? []);
  const faulted = labels(results.filter(({ findings, unable }) => unable || findings.length > 0));
  const known = new Set([...(branch.passed?.snapshot === snapshot ? branch.passed.labels : []), ...labels(results)]);
  branch.passed = { snapshot, labels: [...known].filter((label) => !faulted.includes(label)) };
}
