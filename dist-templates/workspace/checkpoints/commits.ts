/** What a person commits or checks out while a step is under way is not the step's work, and is not undone with it. */
import { overlay } from "../change/overlay.ts";
import { snapshotOfCommit } from "../git/base.ts";
import { compare, type Difference, isRegular, readContents, sameVersion, type Version } from "../git/diff.ts";
import { mergeText } from "../git/merge-text.ts";
import { findCommit } from "../git/repository.ts";
import { type Bytes, git } from "../git/run.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { hasRepository, reading, type Workspace } from "../git/store.ts";
import type { Checkpoint } from "./checkpoint.ts";

/** HEAD went from one commit to another. Before the first commit it names none. */
export interface HeadMove {
  from?: string;
  to?: string;
}

interface Kept {
  /** The checkpoint's snapshot with those commits laid over it. */
  snapshot: string;
  /** The files that they changed. */
  names: Set<Bytes>;
}

/** `ownMoves` are those that the step's commands made, in order. */
export async function keepCommits(workspace: Workspace, saved: Checkpoint, ownMoves: HeadMove[]): Promise<Kept> {
  const head = hasRepository(workspace) ? await findCommit(workspace.repository, "HEAD") : undefined;
  const moves = movesBetween(saved.head, ownMoves, head);
  if (moves.length === 0) return { snapshot: saved.snapshot, names: new Set() };

  const differences = await compare(workspace, saved.snapshot, await snapshotOf(workspace));
  const changed = new Map(differences.map((difference) => [difference.name, difference]));
  const wanted = new Map<Bytes, Version | undefined>();
  for (const { from, to } of moves) {
    const older = await snapshotOfCommit(workspace, from);
    for (const committed of await compare(workspace, older, await snapshotOfCommit(workspace, to))) {
      const { name, after } = committed;
      const onDisk = changed.get(name);
      if (!onDisk) continue;
      const earlier = wanted.has(name) ? wanted.get(name) : onDisk.before;
      wanted.set(name, sameVersion(onDisk.after, after) ? after : await layOver(workspace, earlier, committed));
    }
  }
  const files = [...wanted].map(([name, version]) => ({ name, version }));
  return { snapshot: await overlay(workspace, saved.snapshot, files), names: new Set(wanted.keys()) };
}

/** The parts of HEAD's way from `start` to `end` that are not among `known`. */
function movesBetween(start: string | undefined, known: HeadMove[], end: string | undefined): HeadMove[] {
  const others: HeadMove[] = [];
  let at = start;
  for (const { from, to } of known) {
    // Commands that ran side by side saw the same move.
    if (to === at) continue;
    if (from !== at) others.push({ from: at, to: from });
    at = to;
  }
  return at === end ? others : [...others, { from: at, to: end }];
}

/** Keeps edits that were uncommitted before the step, unless the commit has rewritten those lines. */
async function layOver(
  workspace: Workspace,
  earlier: Version | undefined,
  { before, after }: Difference,
): Promise<Version | undefined> {
  if (!isRegular(earlier) || !isRegular(before) || !isRegular(after) || earlier.id === before.id) return after;
  const contents = await readContents(workspace, [earlier.id, before.id, after.id]);
  const merged = await mergeText(workspace, [
    contents.get(earlier.id),
    contents.get(before.id),
    contents.get(after.id),
  ]);
  if (!merged) return after;
  const id = await git(reading(workspace), ["hash-object", "-w", "--no-filters", "--stdin"], merged.toString("latin1"));
  return { mode: after.mode, id: id.trim() };
}
