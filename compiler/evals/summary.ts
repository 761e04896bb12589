/** A batch in words. */

import { AMOUNTS } from "#runtime/runs/limits.ts";
import { count, sum } from "#system/amounts.ts";
import { oneLine, paint, plain } from "#system/terminal.ts";
import { type Batch, batchFolder, type CaseResult } from "./batches.ts";
import { type Drift, hostsOf, modelsOf, type Shift } from "./drift.ts";

const COLOURS = { right: "green", wrong: "red", unreliable: "yellow" } as const;
const NOTE_LENGTH = 200;

export function caseSummary({ name, outcome, expect, trials }: CaseResult): string {
  const got = trials.map(({ verdict }) => verdict ?? "invalid").join(", ");
  const label = paint(COLOURS[outcome], outcome.padEnd("unreliable".length));
  const heading = `${label}  ${plain(name)}: deserves ${expect.join(" or ")}; got ${got}`;
  if (outcome === "right") return heading;

  const notes = trials.flatMap(({ verdict, invalid, findings: [worst] }) => {
    if (verdict === undefined) return `invalid: ${invalid}`;
    if (expect.includes(verdict) || !worst) return [];
    return `${worst.role ?? worst.address}, ${worst.severity}: ${worst.problem}`;
  });
  const indented = [...new Set(notes)].map((note) => `            ${oneLine(note, NOTE_LENGTH)}`);
  return [heading, ...indented].join("\n");
}

export function tallyOf({ cases }: Batch): Record<CaseResult["outcome"], number> {
  const amount = (wanted: string): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return { right: amount("right"), wrong: amount("wrong"), unreliable: amount("unreliable") };
}

export function batchSummary(batch: Batch, drift: Drift | undefined): string {
  const trials = batch.cases.flatMap((result) => result.trials);
  const calls = trials.flatMap((trial) => trial.calls);
  const { right, wrong, unreliable } = tallyOf(batch);
  const priced = calls.every(({ cost }) => cost !== undefined);
  const price = priced ? `, ${AMOUNTS.cost(sum(calls.map(({ cost }) => cost)))}` : "";
  const lines = [
    `${right} right, ${wrong} wrong, ${unreliable} unreliable.`,
    `${count(calls.length, "call")} to ${modelsOf(trials)} through ${hostsOf(trials)}${price}.`,
    ...new Set(calls.flatMap(({ notices }) => notices ?? [])),
    ...(batch.complete ? [] : ["The first case was unreliable, so the batch was ended. Read the raw output for why."]),
    `Findings and raw output: ${batchFolder(batch.batch)}/`,
    ...(batch.complete ? ["", ...driftLines(drift)] : []),
  ];
  return plain(lines.join("\n"));
}

function driftLines(drift: Drift | undefined): string[] {
  if (!drift) return ["There is no earlier complete batch to compare with."];
  const { since, shared, shifts } = drift;
  if (shared === 0) return [`The batch before, ${since}, had none of these cases.`];
  const over = `since ${since}, over ${count(shared, "case")} in common`;
  if (shifts.length === 0) return [`No drift ${over}.`];
  const where = ({ kind, cases }: Shift): string =>
    cases.length === shared && kind !== "outcome" ? "every case" : cases.join(", ");
  return [`Drift ${over}:`, ...shifts.map((shift) => `  ${describe(shift)} (${where(shift)})`)];
}

function describe({ kind, reviewer, from, to }: Shift): string {
  if (kind === "case") return "case: edited";
  return kind === "prompt" ? `prompt: changed for ${reviewer}` : `${kind}: ${from} -> ${to}`;
}
