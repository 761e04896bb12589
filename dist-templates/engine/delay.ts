import { runtime } from "./context.ts";
import type { Context } from "./types.ts";

const LONGEST_DELAY_IN_PLACE_MS = 60_000;

/** A pause within a step. A short one is waited out at once, even in a chat. */
export async function delayFor(at: Context, ms: number): Promise<void> {
  await runtime(at, { kind: "sleep", ms, ...(ms <= LONGEST_DELAY_IN_PLACE_MS && { inPlace: true }) });
}
