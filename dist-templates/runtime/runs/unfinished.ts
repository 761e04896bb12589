/** Keeps what a halted, stopped or failed run wrote out of the next run's base. */

import { join } from "node:path";
import { OpcError } from "#system/errors.ts";
import { Locks } from "#system/locks.ts";
import type { Base } from "#workspace/change/base.ts";
import { leftoversOf, type UnfinishedWork } from "#workspace/change/leftovers.ts";
import { overlay } from "#workspace/change/overlay.ts";
import { isWaived } from "#workspace/evidence/index.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { FileJournal } from "../journal/journal.ts";
import { runFolder } from "./store.ts";
import { readSummaries } from "./summary.ts";

const LISTED_PATHS = 5;

/** `fresh` is the current files. If the last run that wrote here did not end as `done`, its edits are taken out. */
export async function withoutUnfinishedWork(root: string, fresh: Base): Promise<Base> {
  const earlier = readSummaries(root).findLast(({ writes, ownWorktree }) => writes && !ownWorktree);
  if (!earlier || earlier.status === "done") return fresh;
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

function workOf(root: string, run: string): UnfinishedWork | undefined {
  const folder = runFolder(root, run);
  const journal = new FileJournal(folder, new Locks(join(folder, "locks")));
  journal.read();
  const [opened] = journal.entries;
  if (opened?.type !== "opened") return undefined;
  const { base, start } = opened;
  const work = { base, head: start?.head, lastSeen: start?.files ?? base, editedLater: false };
  for (const entry of journal.entries) {
    if (entry.type === "began" && ["agent", "command", "worktree", "merge", "restore"].includes(entry.kind)) {
      work.editedLater = true;
    } else if (entry.type === "answered" && "snapshot" in entry.answer) {
      work.lastSeen = entry.answer.snapshot;
      work.editedLater = false;
    }
  }
  return work;
}
