/** The edits of a run that did not end as `done` have not passed, so the next run must not take them as its base. */
import type { HeadState } from "#protocol/base.ts";
import { snapshotOfHead } from "../git/base.ts";
import { compare, type Difference } from "../git/diff.ts";
import type { Workspace } from "../git/store.ts";
import { followHead } from "./head.ts";

export interface UnfinishedWork {
  base: string;
  head?: HeadState;
  /** The last snapshot that the run took. */
  lastSeen: string;
  /** An agent or a command began after that snapshot, so any uncommitted edit may be the run's. */
  editedLater: boolean;
}

/** How the files in the snapshot `now` still differ from the earlier run's base, because of that run. */
export async function leftoversOf(
  workspace: Workspace,
  work: UnfinishedWork,
  now: string,
  head: HeadState | undefined,
): Promise<Difference[]> {
  const base = work.head && head ? await followHead(workspace, work.base, work.head, head) : work.base;
  const namesBetween = async (from: string, to: string): Promise<Set<string>> =>
    new Set((await compare(workspace, from, to)).map(({ name }) => name));
  const [differences, written, editedSince, uncommitted] = await Promise.all([
    compare(workspace, base, now),
    namesBetween(work.base, work.lastSeen),
    namesBetween(work.lastSeen, now),
    namesBetween(await snapshotOfHead(workspace), now),
  ]);
  // A file that was edited again and then committed has become a person's work, which `opc gate` judges.
  return differences.filter(({ name }) =>
    uncommitted.has(name) ? written.has(name) || work.editedLater : written.has(name) && !editedSince.has(name),
  );
}
