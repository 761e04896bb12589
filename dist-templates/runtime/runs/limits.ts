import type { AgentEffect } from "#protocol/effects.ts";
import type { Limits } from "#protocol/manifest.ts";
import { count, duration } from "#system/amounts.ts";
import type { Progress } from "./progress.ts";

export type LimitName = keyof Limits;

export const AMOUNTS: Record<LimitName, (amount: number) => string> = {
  agents: (amount) => count(amount, "agent call"),
  timeMs: duration,
  cost: (amount) => `$${amount.toFixed(amount > 0 && amount < 0.01 ? 4 : 2)}`,
  tokens: (amount) => count(amount, "token"),
};

export interface LimitedCalls {
  allowed: AgentEffect[];
  /** The first call that is held back, and the limits that hold it. */
  held?: { effect: AgentEffect; limits: LimitName[] };
}

/** Which of the pending calls may go ahead. One that has begun is already counted, and always may. */
export function applyLimits(pending: readonly AgentEffect[], limits: Limits, progress: Progress): LimitedCalls {
  const used = { ...progress.used };
  const limited: LimitedCalls = { allowed: [] };
  for (const effect of pending) {
    if (!progress.begun.has(effect.ticket)) {
      const reached = (Object.keys(AMOUNTS) as LimitName[]).filter(
        (name) => used[name] - (progress.granted[name] ?? 0) >= (limits[name] ?? Infinity),
      );
      if (reached.length > 0) {
        limited.held ??= { effect, limits: reached };
        continue;
      }
      used.agents++;
    }
    limited.allowed.push(effect);
  }
  return limited;
}

export function limitReason(reached: readonly LimitName[], limits: Limits): string {
  const amounts = reached.map((name) => AMOUNTS[name](limits[name] ?? 0)).join(" and ");
  return `The run has reached its limit of ${amounts}. \`retry\` allows as much again.`;
}

export function limitNotices(limits: Limits, progress: Progress): string[] {
  return [...progress.unreported]
    .filter((name) => limits[name] !== undefined)
    .map((name) => `The host did not report the ${name} of every call, so the limit on ${name} cannot hold.`);
}
