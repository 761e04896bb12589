/** When a step that is stuck goes to the strategist. */
import { isConfirmation } from "#protocol/findings.ts";
import { MAX_CONSULTATIONS } from "#protocol/limits.ts";
import type { Attempt, Context, Ending } from "./types.ts";

/** Gives nothing when there is a new approach to try, or else the final result. */
export async function handleBlocker(at: Context, ending: Ending): Promise<Ending | undefined> {
  const { strategist } = at.frame;
  // A route for what only the strategist can confirm needs it to be asked first.
  const isRouted = at.routed.includes(ending.verdict) && !at.routed.some(isConfirmation);
  const taken = ending.halts || at.security || isRouted;
  return !strategist || taken || at.approaches.length >= MAX_CONSULTATIONS ? ending : strategist(at, ending);
}

export async function untilUnblocked(at: Context, attempt: Attempt): Promise<Ending> {
  for (;;) {
    const ending = await attempt(at);
    const finalResult = ending.verdict === "blocked" ? await handleBlocker(at, ending) : ending;
    if (finalResult) return finalResult;
  }
}
