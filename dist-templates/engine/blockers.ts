/** When a step that is stuck goes to the strategist. */
import { MAX_CONSULTATIONS } from "#protocol/limits.ts";
import type { Attempt, Context, Ending } from "./types.ts";

/** Gives nothing when there is a new approach to try, or else the final result. */
export async function handleBlocker(at: Context, ending: Ending): Promise<Ending | undefined> {
  const { strategist } = at.frame;
  const taken = ending.halts || at.security || at.routed.includes(ending.verdict);
  return !strategist || taken || at.approaches.length >= MAX_CONSULTATIONS ? ending : strategist(at, ending);
}

export async function untilUnblocked(at: Context, attempt: Attempt): Promise<Ending> {
  for (;;) {
    const ending = await attempt(at);
    const finalResult = ending.verdict === "blocked" ? await handleBlocker(at, ending) : ending;
    if (finalResult) return finalResult;
  }
}
