import type { Builds } from "#runtime/builds.ts";
import { scoreRunbooks } from "#runtime/runs/match.ts";
import { requireRoot } from "#system/project.ts";
import { plain } from "#system/terminal.ts";
import { respond } from "../program.ts";

export async function match(builds: Builds, request: string, options: { json?: boolean }): Promise<void> {
  const { runbooks, fallback } = await builds.manifest(requireRoot());
  const scores = scoreRunbooks(runbooks, request);
  const lines = scores.map(
    ({ runbook, score, matched }) => `${String(score).padStart(4)}  ${runbook}: ${matched.join(", ")}`,
  );
  const none = runbooks.length === 0 ? "There are no runbooks. Add one in .opc/runbooks/." : "No runbook matches.";
  const instead =
    fallback === undefined ? "" : ` \`${builds.program} run --match\` would run the fallback, ${fallback}.`;
  const [best] = scores;
  respond(options, {
    value: { runbook: best?.runbook ?? null, score: best?.score ?? 0 },
    text: plain(best ? [`${best.runbook} fits best.`, ...lines].join("\n") : none + instead),
  });
}
