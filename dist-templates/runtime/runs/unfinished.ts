/** Keeps what a halted, stopped or failed run wrote out of the next run's base. */

import { join } from "node:path";
import { OpcError } from "#system/errors.ts";
import { Locks } from "#system/locks.ts";
import { type Base, chooseBase } from "#workspace/change/base.ts";
import { leftoversOf, type UnfinishedWork } from "#workspace/change/leftovers.ts";
import { overlay } from "#workspace/change/overlay.ts";
import { isWaived } from "#workspace/evidence/index.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import type { Entry } from "../journal/entries.ts";
import { FileJournal } from "../journal/journal.ts";
import { runFolder } from "./store.ts";
import { type RunSummary, readSummaries } from "./summary.ts";

const LISTED_PATHS = 5;
const SEARCHED_RUNS = 10;

/** `fresh` is the current files. The edits of an earlier run that did not end as `done` are taken out. */
export async function withoutUnfinishedWork(root: string, fresh: Base): Promise<Base> {
  const earlier = lastUnfinished(root);
  if (!earlier) return fresh;
  const name = `The earlier run ${earlier.run} (${earlier.name}, ${earlier.status})`;
  try {
    const work = workOf(root, earlier.run);
    if (!work || isWaived(root, work.lastSeen) || isWaived(root, fresh.base)) return fresh;
    const workspace = await openWorkspace(root);
    const leftovers = await leftoversOf(workspace, work, fresh.base, fresh.start.head);
    if (leftovers.length === 0) return fresh;

    const undone = leftovers.map(({ name, before }) => ({ name, version: before }));
    const listed = leftovers.slice(0, LISTED_PATHS).map(({ path }) => path);
    const more = leftovers.length > LISTED_PATHS ? ` and ${leftovers.length - LISTED_PATHS} more` : "";
    return {
      base: await overlay(workspace, fresh.base, undone),
      start: { ...fresh.start, files: fresh.base },
      notices: [`${name} left edits in ${listed.join(", ")}${more}. They are judged with this run's change.`],
    };
  } catch (error) {
    if (!(error instanceof OpcError) || !["damaged-run", "newer-format", "lost-snapshot", "git"].includes(error.code)) {
      throw error;
    }
    // Which edits are its own can no longer be told, so every uncommitted one is judged.
    const base = await snapshotOfHead(await openWorkspace(root));
    if (base === fresh.base) return fresh;
    const notices = [`${name} may have left edits, so all that is uncommitted is judged with this run's change.`];
    return { base, start: { ...fresh.start, files: fresh.base }, notices };
  }
}

/** The run whose edits are still in the files, unjudged. The next run learns of them from its journal. */
export async function runWithLeftovers(root: string): Promise<string | undefined> {
  const run = lastUnfinished(root)?.run;
  if (run === undefined) return undefined;
  const { start } = await withoutUnfinishedWork(root, await chooseBase(root, { writes: true }));
  return start.files ? run : undefined;
}

/** A later run that ended as `done` settles it, if that was the same flow or passed a gate. One that only plans does not. */
function lastUnfinished(root: string): RunSummary | undefined {
  const writers = readSummaries(root).filter(({ writes, ownWorktree }) => writes && !ownWorktree);
  const recent = writers.slice(-SEARCHED_RUNS);
  const index = recent.findLastIndex(({ status }) => status !== "done");
  const unfinished = recent[index];
  if (!unfinished) return undefined;
  const settles = ({ name, run }: RunSummary): boolean => name === unfinished.name || passedAGate(root, run);
  return recent.slice(index + 1).some(settles) ? undefined : unfinished;
}

function passedAGate(root: string, run: string): boolean {
  try {
    return entriesOf(root, run).some((entry) => entry.type === "began" && entry.kind === "evidence");
  } catch (error) {
    if (error instanceof OpcError) return false;
    throw error;
  }
}

function entriesOf(root: string, run: string): readonly Entry[] {
  const folder = runFolder(root, run);
  const journal = new FileJournal(folder, new Locks(join(folder, "locks")));
  journal.read();
  return journal.entries;
}

function workOf(root: string, run: string): UnfinishedWork | undefined {
  const entries = entriesOf(root, run);
  const [opened] = entries;
  if (opened?.type !== "opened") return undefined;
  const { base, start } = opened;
  const work = { base, head: start?.head, lastSeen: start?.files ?? base, editedLater: false };
  for (const entry of entries) {
    if (entry.type === "redone") work.editedLater = true;
    else if (entry.type === "began" && ["agent", "command", "worktree", "merge", "restore"].includes(entry.kind)) {
      work.editedLater = true;
    } else if (entry.type === "answered" && "snapshot" in entry.answer) {
      work.lastSeen = entry.answer.snapshot;
      work.editedLater = false;
    }
  }
  return work;
}
