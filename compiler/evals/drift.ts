/** What differs between two batches, over the cases that both have. */
import type { Batch, CaseResult, Trial } from "./batches.ts";

export interface Shift {
  kind: "outcome" | "model" | "host" | "prompt" | "reviewers" | "case";
  /** The address of the reviewer that it concerns, if it concerns only one. */
  reviewer?: string;
  from?: string;
  to?: string;
  cases: string[];
}

export interface Drift {
  /** The earlier batch. */
  since: string;
  /** How many cases both have. */
  shared: number;
  shifts: Shift[];
}

export function driftBetween(earlier: Batch, later: Batch): Drift {
  const before = new Map(earlier.cases.map((result) => [result.name, result]));
  const shifts = new Map<string, Shift>();
  let shared = 0;
  for (const now of later.cases) {
    const then = before.get(now.name);
    if (!then) continue;
    shared++;
    for (const shift of shiftsOf(then, now)) {
      const key = JSON.stringify(shift);
      if (!shifts.has(key)) shifts.set(key, { ...shift, cases: [] });
      shifts.get(key)?.cases.push(now.name);
    }
  }
  return { since: earlier.batch, shared, shifts: [...shifts.values()] };
}

function* shiftsOf(then: CaseResult, now: CaseResult): Iterable<Omit<Shift, "cases">> {
  const readings = {
    outcome: ({ outcome }: CaseResult) => outcome,
    model: (result: CaseResult) => modelsOf(result.trials),
    host: (result: CaseResult) => hostsOf(result.trials),
    reviewers: ({ reviewers }: CaseResult) => distinct(reviewers.map(({ address }) => address)),
  };
  for (const kind of ["outcome", "model", "host", "reviewers"] as const) {
    const from = readings[kind](then);
    const to = readings[kind](now);
    if (from !== to) yield { kind, from, to };
  }
  // A prompt quotes its case, so only an unchanged case can show that the prompt itself changed.
  if (then.digest !== now.digest) return yield { kind: "case" };
  for (const { address, prompt } of now.reviewers) {
    const changed = then.reviewers.some((reviewer) => reviewer.address === address && reviewer.prompt !== prompt);
    if (changed) yield { kind: "prompt", reviewer: address };
  }
}

export function modelsOf(trials: readonly Trial[]): string {
  return distinct(trials.flatMap(({ calls }) => calls.map(({ model }) => model ?? "an unnamed model")));
}

export function hostsOf(trials: readonly Trial[]): string {
  return distinct(trials.flatMap(({ calls }) => calls.map(({ host, version }) => `${host} ${version ?? ""}`.trim())));
}

function distinct(names: readonly string[]): string {
  return [...new Set(names)].sort().join(", ");
}
