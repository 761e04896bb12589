/** Pausing a run, and what a run says of how people have steered it. */
import { currentActor } from "./actor.ts";
import type { Run } from "./run.ts";
import { isOver } from "./summary.ts";

/** Does nothing if the run is that way already. */
export function setPaused(run: Run, paused: boolean): Promise<void> {
  const entry = { type: paused ? "paused" : "resumed", actor: currentActor() } as const;
  return run.record(() => (paused === (run.progress.paused !== undefined) ? [] : [entry]));
}

export function steeringNotices({ opened: { given = [], actor }, history, status }: Run): string[] {
  return given.flatMap(({ address, file, by = actor }) => {
    const answers = history.filter((entry) => entry.type === "answered" && entry.given === address);
    if (answers.length === 0) return isOver(status) ? `${address} was not reached, so ${file} was not used.` : [];
    const isRefused = answers.some((entry) => entry.type === "answered" && !("reply" in entry.answer));
    return `${address}: ${isRefused ? `The answer that ${by} gave in ${file} was refused.` : `${by} gave the answer, in ${file}.`}`;
  });
}
