import type { CommandResult, Effect } from "#protocol/effects.ts";
import type { EarlierPass } from "../effects/context.ts";
import type { Run } from "./run.ts";

const ONLY_LOOK: readonly Effect["kind"][] = ["scan", "snapshot", "change", "edits", "locate", "evidence", "withdraw"];

/** Reads the journal backwards, from `ticket`. Whatever is not known to leave a pass standing ends the search. */
export function earlierPass(
  { history, progress, workflow }: Run,
  ticket: string,
  key: string,
): EarlierPass | undefined {
  let quietSince: number | undefined;
  for (const entry of history.toReversed()) {
    if (entry.type !== "began" && entry.type !== "answered") return undefined;
    const began = progress.begun.get(entry.ticket);
    if (!began || began.times > 1) return undefined;
    const result = (progress.answers.get(entry.ticket) ?? {}) as CommandResult;
    if (entry.ticket === ticket || result.reused || ONLY_LOOK.includes(began.kind)) continue;

    // A command with `reuse` may keep a cache. Any other, and a reviewer, must have left even ignored files alone.
    if (!result.reuseKey || quietSince === undefined) quietSince = Date.parse(entry.at);
    if (entry.type === "answered" && result.reuseKey === key) {
      return result.code === 0 && !result.timedOut && !entry.whole ? { result, quietSince } : undefined;
    }
    const isReader = began.kind === "agent" && workflow.roles[began.role ?? ""]?.access === "read";
    if (!isReader && (began.kind !== "command" || began.isStep)) return undefined;
  }
  return undefined;
}
