import type { RuntimeAnswer, RuntimeEffect } from "#protocol/effects.ts";
import type { EffectContext } from "./context.ts";

/** Answers the effects that need neither an agent nor a person. */
export type Perform = (effect: RuntimeEffect, context: EffectContext) => Promise<RuntimeAnswer>;

/** Loads git and the scans only when an effect is due, so that reading a run stays quick. */
export const performHere: Perform = async (effect, context) => (await import("./perform.ts")).perform(effect, context);
