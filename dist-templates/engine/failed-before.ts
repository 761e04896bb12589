import type { FailedBefore } from "#protocol/effects.ts";
import type { RunFinding } from "#protocol/findings.ts";
import { notify } from "./context.ts";
import type { Context } from "./types.ts";

/** Tells the person, and through the finding the fixer, that a command already failed before the run. */
export function withEarlierFailures(
  at: Context,
  command: string,
  { old, added }: FailedBefore,
  findings: RunFinding[],
): RunFinding[] {
  const named = old.length > 0 ? `, at: ${old.join("; ")}` : ", in the same way";
  const fact = `\`${command.trim()}\` was already failing before this run began${named}.`;
  notify(at, fact);
  const news = added.length > 0 ? `New since then: ${added.join("; ")}.` : "No other failure was seen.";
  const advice =
    "If the task does not cover the earlier failures and you cannot fix their cause, say that you are blocked.";
  return findings.map((finding) => ({ ...finding, why: `${fact} ${news} ${advice}` }));
}
