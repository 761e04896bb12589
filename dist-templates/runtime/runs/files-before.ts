import type { Effect } from "#protocol/effects.ts";
import { mayEditFiles } from "#protocol/redo.ts";
import { performHere } from "../effects/index.ts";
import type { Ended } from "../journal/entries.ts";
import type { Run } from "./run.ts";

/** A snapshot for the journal, so that a redo can tell how the files were at a step. The step does not need it. */
export async function filesBefore(run: Run, effects: readonly Effect[]): Promise<string | undefined> {
  const isDue = effects.some((effect) => mayEditFiles(effect) && !run.progress.begun.has(effect.ticket));
  if (!isDue || run.perform !== performHere) return undefined;
  const { takeSnapshot } = await import("#workspace/git/snapshot.ts");
  return takeSnapshot(run.tree).catch(() => undefined);
}

export function mayHaveEdited({ history }: Run): boolean {
  return history.some((one) => one.type === "redone" || (one.type === "began" && (one.files ?? one.kind === "merge")));
}

/** For the journal's last line, so that a report shows the run's work and not what was edited later. */
export async function changeAtEnd(run: Run): Promise<Ended["change"]> {
  if (run.progress.ended || !mayHaveEdited(run) || run.perform !== performHere) return undefined;
  return (await import("./change-now.ts")).changeNow(run, { keep: true }).catch(() => undefined);
}
