import type { Effect } from "#protocol/effects.ts";
import { mayEditFiles } from "#protocol/redo.ts";
import { performHere } from "../effects/index.ts";
import type { Run } from "./run.ts";

/** A snapshot for the journal, so that a redo can tell how the files were at a step. The step does not need it. */
export async function filesBefore(run: Run, effects: readonly Effect[]): Promise<string | undefined> {
  const isDue = effects.some((effect) => mayEditFiles(effect) && !run.progress.begun.has(effect.ticket));
  if (!isDue || run.perform !== performHere) return undefined;
  const { takeSnapshot } = await import("#workspace/git/snapshot.ts");
  return takeSnapshot(run.tree).catch(() => undefined);
}
