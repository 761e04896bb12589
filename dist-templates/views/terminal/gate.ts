import type { Verdict } from "#protocol/findings.ts";
import type { Run } from "#runtime/runs/run.ts";
import type { RunState } from "#runtime/runs/state.ts";
import { oneLine } from "#system/terminal.ts";
import { findingLines, noticeLines, section, verdictLabel } from "./parts.ts";
import { judgesOf } from "./wording.ts";

export function gateSummary(
  run: Run,
  verdict: Verdict,
  { findings, notices }: Pick<RunState, "findings" | "notices">,
): string {
  const visit = run.trace.visits.at(-1);
  const judges = visit ? judgesOf(visit).join(", ") : "";
  const about = oneLine(`gate ${run.workflow.name}${judges && `: checked by ${judges}`}`, 400);
  return [
    `${verdictLabel(verdict)} ${about}`,
    ...section("Findings", findingLines(findings, 30, 30)),
    ...section("Notices", noticeLines(notices)),
  ].join("\n");
}
