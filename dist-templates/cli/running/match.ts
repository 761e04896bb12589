import { scoreRunbooks } from "#protocol/runbook-scores.ts";
import type { Builds } from "#runtime/builds.ts";
import { requireRoot } from "#system/project.ts";
import { plain } from "#system/terminal.ts";
import { respond } from "../program.ts";

/** Best first. The personal pack's runbooks are tried only when none of the project's matches. */
export async function matchingRunbooks(
  builds: Builds,
  root: string,
  request: string,
): Promise<ReturnType<typeof scoreRunbooks>> {
  const scores = scoreRunbooks((await builds.manifest(root)).runbooks, request);
  return scores.length > 0 ? scores : scoreRunbooks((await builds.personalRunbooks?.(root)) ?? [], request);
}

export async function match(builds: Builds, request: string, options: { json?: boolean }): Promise<void> {
  const root = requireRoot();
  const { runbooks, fallback } = await builds.manifest(root);
  const scores = await matchingRunbooks(builds, root, request);
  const lines = scores.map(({ runbook, score, matched, priority }) => {
    const rank = priority === 0 ? "" : ` (priority ${priority})`;
    return `${String(score).padStart(4)}  ${runbook}${rank}: ${matched.join(", ")}`;
  });
  const none = runbooks.length === 0 ? "There are no runbooks. Add one in .opc/runbooks/." : "No runbook matches.";
  const instead =
    fallback === undefined ? "" : ` \`${builds.program} run --match\` would run the fallback, ${fallback}.`;
  const [best] = scores;
  respond(options, {
    value: { runbook: best?.runbook ?? null, score: best?.score ?? 0 },
    text: plain(best ? [`${best.runbook} fits best.`, ...lines].join("\n") : none + instead),
  });
}
