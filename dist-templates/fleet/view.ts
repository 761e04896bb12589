/** A run on the state remote, loaded to be shown or steered. Nothing is performed in it, and no worker is needed. */
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import type { Entry, EntryBody } from "#runtime/journal/entries.ts";
import { FileJournal, type Journal } from "#runtime/journal/journal.ts";
import { mayHaveEdited } from "#runtime/runs/files-before.ts";
import { Run } from "#runtime/runs/run.ts";
import { runFolder } from "#runtime/runs/store.ts";
import { namesIn } from "#system/files.ts";
import { Locks } from "#system/locks.ts";
import { prepareRunsFolder } from "#system/project.ts";
import type { RunChange } from "#views/report/changes.ts";
import { RUN_ELSEWHERE } from "#views/terminal/spans.ts";
import { runDiff } from "#workspace/change/run-diff.ts";
import { FLEET_FOLDER, type Fleet, unknownRun, withRemote } from "./fleet.ts";
import { type Checkpoint, type RunCard, STORED } from "./state/checkpoint.ts";
import { recordMessage } from "./state/inbox.ts";
import type { StateRemote, StoredRun } from "./state/remote.ts";
import { keepPrivate } from "./state/restore.ts";

const KEPT_MS = 3_600_000;

export interface RunView {
  card: RunCard;
  /** Absent until it has begun. What is recorded in it is stored nowhere. */
  run?: Run;
  /** The effects that it has behind it, in order. */
  answered: Effect[];
  change?: Checkpoint["change"];
}

export function viewRun(fleet: Fleet, id: string): Promise<RunView> {
  return withRemote(fleet, async (remote) => {
    const stored = await remote.fetch(id);
    if (!stored) throw unknownRun(id);
    return viewOf(fleet, remote, stored);
  });
}

/** It includes what people have done that no worker has recorded yet. */
export async function viewOf(fleet: Fleet, remote: StateRemote, stored: StoredRun): Promise<RunView> {
  const { card, work, inbox, change } = stored.checkpoint;
  const answered: Effect[] = [];
  if (!work) return { card, answered };
  const root = await unpack(fleet, remote, stored);
  const journal = new DraftJournal(runFolder(root, card.run));
  const run = await Run.load(root, card.run, { journal, perform, onAnswered: (effect) => answered.push(effect) });
  // The run's holder tells of its events.
  run.workflow.notify = undefined;
  if (card.worker) RUN_ELSEWHERE.add(run);
  for (const message of inbox) await recordMessage(run, message);
  return { card, run, answered, change };
}

const perform = (): Promise<never> => Promise.reject(new Error("A view of a run performs nothing."));

/** For the report of a run that has not ended, whose files are not here. */
export async function changeOfView({ run, change }: RunView): Promise<RunChange | undefined> {
  if (!run || run.progress.ended?.change || !mayHaveEdited(run)) return undefined;
  if (change)
    return { about: "From the run's start to when it last waited for a person.", ...(await runDiff(run, change)) };
  return { about: `Its files are on the state remote. \`opc pull ${run.id}\` brings them here.` };
}

/** Gives a folder that stands for a project with this one run. Messages name its logs, so it is kept for a while. */
async function unpack({ root }: Fleet, remote: StateRemote, stored: StoredRun): Promise<string> {
  const views = join(root, FLEET_FOLDER, "views");
  const { run } = stored.checkpoint.card;
  const view = join(views, stored.commit.slice(0, 12));
  if (existsSync(view)) return view;
  prepareRunsFolder(root);
  mkdirSync(views, { recursive: true });
  for (const old of namesIn(views).map((name) => join(views, name))) {
    const madeAt = statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - madeAt > KEPT_MS) rmSync(old, { recursive: true, force: true });
  }
  const draft = mkdtempSync(join(views, "draft-"));
  try {
    await remote.checkOut(stored, runFolder(draft, run), STORED.run);
    keepPrivate(runFolder(draft, run));
    if (!existsSync(view)) renameSync(draft, view);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return view;
}

/** A stored journal, with additions that stay in memory. */
class DraftJournal implements Journal {
  readonly entries: Entry[];

  constructor(folder: string) {
    const stored = new FileJournal(folder, new Locks(join(folder, "locks")));
    stored.read();
    this.entries = stored.entries;
  }

  read(): void {}

  append(decide: () => EntryBody[]): void {
    const at = new Date().toISOString();
    this.entries.push(...decide().map((body) => ({ ...body, at, previous: "", hash: "" })));
  }
}
