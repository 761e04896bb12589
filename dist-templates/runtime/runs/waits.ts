/** What a run is waiting for a person to decide. */
import type { Effect, WaitKind } from "#protocol/effects.ts";
import type { RunFinding } from "#protocol/findings.ts";
import type { Limits } from "#protocol/manifest.ts";
import type { Schema } from "#protocol/schema.ts";
import { type LimitedCalls, type LimitName, limitReason } from "./limits.ts";
import type { Progress } from "./progress.ts";

/** Something that only a decision can move. */
export interface Wait {
  kind: WaitKind;
  address: string;
  reason: string;
  choices: string[];
  findings: RunFinding[];
  /** The step ids that `goto` accepts. */
  targets?: string[];
  /** The values that a question with `output` asks for. */
  schema?: Schema;
  security?: true;
  /** The script's ticket for a question or a halt; for a limit, which limits were reached. */
  ticket?: string;
  limits?: LimitName[];
}

/** The script's own questions and halts. */
export function personWaits(pending: readonly Effect[]): Wait[] {
  return pending.flatMap((effect): Wait[] => {
    if (effect.kind !== "person") return [];
    const { wait: kind, address, reason, choices, findings, targets, schema, security, ticket } = effect;
    return [{ kind, address, reason, choices, findings, targets, schema, security, ticket }];
  });
}

export function limitWaits({ held, allowed }: LimitedCalls, limits: Limits, progress: Progress): Wait[] {
  // Until the calls that are allowed have begun, the limit has not been reached.
  if (!held || allowed.some(({ ticket }) => !progress.begun.has(ticket))) return [];
  const reason = limitReason(held.limits, limits);
  const { address } = held.effect;
  return [{ kind: "limit", address, reason, choices: ["retry", "stop"], findings: [], limits: held.limits }];
}
