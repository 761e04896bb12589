/** `checkpoint.json` on the state remote. Teams keep these, so the shapes may gain optional fields but never change. */
import type { Scenario } from "#hosts/scripted/scenario.ts";
import type { JsonObject } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { EntryBody } from "#runtime/journal/entries.ts";
import type { RunStatus, RunSummary } from "#runtime/runs/summary.ts";
import type { Debt } from "#workspace/debt.ts";
import type { Bytes } from "#workspace/git/run.ts";

export const CHECKPOINT_FORMAT = 1;

/** What lies where in the tree of a checkpoint's commit. */
export const STORED = {
  checkpoint: "checkpoint.json",
  /** The run's folder. */
  run: "run",
  /** The files that differ from HEAD, from the top of the repository. */
  files: "files",
  staged: "staged.patch",
  /** For each open copy: the files that differ from the project's. */
  copies: "copies",
  /** Git packs of the snapshots that the journal names. */
  snapshots: "snapshots",
  /** The files of the project's store that undoing a step needs. */
  store: "store",
  evidence: "evidence",
} as const;

/** A run as lists show it. */
export interface RunCard {
  run: string;
  name: string;
  kind: Workflow["kind"];
  status: RunStatus | "queued";
  scripted: boolean;
  /** ISO times: when it was queued or opened, and when it was last stored. */
  opened: string;
  updated?: string;
  at: string[];
  waiting: RunSummary["waiting"];
  wakeAt?: string;
  paused?: true;
  /** In US dollars. */
  cost?: number;
  subject?: string;
  batch?: string;
  /** The runs that must be done before it starts. */
  after?: string[];
  /** Its workflow's id in Temporal. A run that was only pushed has none. */
  workflow?: string;
  /** The worker, or the person's clone, that has it now. */
  worker?: string;
  pulledBy?: string;
  /** Why it ended, or why it is not going on. */
  reason?: string;
  /** The branch of `origin` that got its work. */
  branch?: string;
  /** The run that `opc fleet retry` queued in its place. */
  retriedAs?: string;
}

/** What the fleet was asked to run. */
export interface Job {
  commit: string;
  /** The way from the top of the repository to the project. */
  prefix: string;
  inputs: JsonObject;
  scenario?: Scenario;
  /** Its worker builds the flow. Any other job has its script in the checkpoint. */
  isScheduled?: true;
}

/** Where a run's repository stood. */
export interface WorkState {
  /** HEAD when the run was first stored. */
  source: string;
  head: string;
  branch?: string;
  /** The other side of a merge that is in progress. */
  merging?: string;
  /** The commits that the run made itself, oldest first. They are part of its change. */
  ownCommits: string[];
  deleted: Bytes[];
  copies: { name: string; deleted: Bytes[] }[];
  /** For a run with a worktree of its own: the name of that folder. */
  worktree?: string;
}

/** What a person has done to a run, until the run's holder records it in the journal. */
export interface Message {
  id: string;
  entries?: EntryBody[];
  debt?: Debt;
  stop?: { actor: string; reason?: string };
}

export interface Checkpoint {
  format: number;
  /** Rises with each takeover. A holder that finds another epoch here has lost the run. */
  epoch: number;
  /** The id of the clone that has pulled it. */
  clone?: string;
  card: RunCard;
  job?: Job;
  /** Absent until the run has a journal. */
  work?: WorkState;
  /** The snapshots of the change when a leg last handed the run back. Their diff is in the run's folder. */
  change?: { from: string; to: string };
  inbox: Message[];
  /** How many attempts in a row have got nowhere. */
  attempts: number;
  /** Too many have, so the fleet leaves it until a person decides. */
  stalled?: true;
  /** An attempt ended at a cap, so the next one first asks whether there is room. */
  heldFor?: "call" | "step";
  /** The fleet has nothing more to do with it. */
  closed?: true;
}

export const isUnfinished = ({ status }: RunCard): boolean => ["queued", "working", "waiting"].includes(status);

export function queuedCheckpoint(
  card: Pick<RunCard, "run" | "name" | "kind"> & Partial<RunCard>,
  job: Job,
): Checkpoint {
  const opened = new Date().toISOString();
  const queued: RunCard = { ...card, status: "queued", scripted: !!job.scenario, opened, at: [], waiting: [] };
  return { format: CHECKPOINT_FORMAT, epoch: 0, card: queued, job, inbox: [], attempts: 0 };
}
