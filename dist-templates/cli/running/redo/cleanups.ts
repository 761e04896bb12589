/** A redo keeps the answer of a step that set something up, though the old run's `finally` has taken that down. */
import { isWithin } from "#protocol/address.ts";
import type { PastEffect } from "#protocol/redo.ts";
import { stepsByAddress } from "#protocol/steering.ts";
import { allVisits } from "#protocol/trace.ts";
import type { Run } from "#runtime/runs/run.ts";
import { someNames } from "./names.ts";

/** Names the kept `run` steps of lists whose `finally` has run commands, or will when the run is stopped. */
export function cleanupWarning({ workflow }: Run, kept: readonly PastEffect[]): string | undefined {
  const steps = stepsByAddress(workflow.outline);
  const commands = [...steps].flatMap(([address, { kind }]) => (kind === "run" ? address : []));
  const keptAddresses = [...new Set(kept.map(({ effect }) => effect.address))];
  const cleansUp = (address: string): boolean => {
    const pattern = address.replace(/\[\d+\]/g, "[N]");
    if (steps.get(pattern)?.kind !== "finally" || !commands.some((inner) => isWithin(inner, pattern))) return false;
    return !keptAddresses.some((other) => isWithin(other, address));
  };
  const finallysAround = (address: string): string[] =>
    [0, ...Array.from(address.matchAll(/\//g), ({ index }) => index + 1)].map(
      (end) => `${address.slice(0, end)}finally`,
    );

  const runSteps = new Set(kept.flatMap(({ visit }) => (visit?.kind === "run" ? visit.address : [])));
  const undone = [...runSteps].filter((address) => finallysAround(address).some(cleansUp));
  if (undone.length === 0) return undefined;
  const problem = `The old run's \`finally\` may undo what these steps set up, and they do not run again: ${someNames(undone)}.`;
  return `${problem} If the new run needs that, set it up by hand, or redo from there.`;
}

/** What went wrong in the `finally` steps that a stop ran. */
export function cleanupFailures({ id, trace }: Run): string[] {
  const failed = allVisits(trace.visits).filter(({ kind, verdict }) => kind === "finally" && verdict !== "pass");
  return failed.flatMap(({ notices }) => notices.map((notice) => `In run ${id}: ${notice}`));
}
