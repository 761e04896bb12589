/** Tells the runtime which gates passed on a snapshot of the files, and which no longer do. */
import type { PassedGate } from "#protocol/effects.ts";
import { messageOf, notify, runtime } from "./context.ts";
import type { CheckResult } from "./run-checks.ts";
import type { Context } from "./types.ts";
import { verdictOf } from "./verdict.ts";

export async function leaveEvidence(at: Context, gates: PassedGate[], snapshot: string): Promise<void> {
  if (gates.length === 0) return;
  await runtime(at, { kind: "evidence", gates, snapshot, since: at.since }).catch((error) =>
    notify(at, `The pass could not be kept as evidence: ${messageOf(error)}`),
  );
}

/** A check that finds fault takes back the earlier passes of the gates around it. One that could not run does not. */
export async function withdrawEvidence(at: Context, results: CheckResult[], snapshot: string): Promise<void> {
  const faulting = results.filter((result) => ["fail", "iterate"].includes(verdictOf([result])));
  const gates = [...new Set(faulting.flatMap((result) => result.partOf ?? []))];
  if (gates.length === 0) return;
  await runtime(at, { kind: "withdraw", gates, snapshot }).catch((error) =>
    notify(at, `An earlier pass could not be taken back: ${messageOf(error)}`),
  );
}
