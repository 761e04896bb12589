import { join } from "node:path";
import type { WaitKind } from "#protocol/effects.ts";
import type { HostId } from "#protocol/hosts.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn, readText } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import type { ProcessMark } from "#system/processes.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import type { Way } from "../journal/entries.ts";

export const SUMMARY_FILE = "summary.json";
export const SUMMARY_FORMAT = 1;

/** A run that has been idle this long no longer holds its work tree, its claim or its `during` rules. */
export const IDLE_MS = 30 * 60_000;

export type RunStatus = "working" | "waiting" | "done" | "failed" | "stopped";

/**
 * Where a run stood when the runtime last touched it. Hooks read this, because they run outside the sandbox and must
 * not execute a script that an agent can edit. It is derived from the journal and decides nothing about a verdict.
 */
export interface RunSummary {
  format?: number;
  run: string;
  name: string;
  kind: "flow" | "runbook" | "gate";
  status: RunStatus;
  writes: boolean;
  way: Way;
  host?: HostId;
  chat?: string;
  subject?: string;
  /** It works in a worktree of its own, and not in the project's tree. */
  ownWorktree?: true;
  /** The process that is calling its agents, while it is working. */
  process?: ProcessMark;
  /** ISO times. `active` is renewed while an effect is in progress. */
  opened: string;
  active: string;
  /** When it goes on, if it has nothing to do but sleep. */
  wakeAt?: string;
  /** A person has paused it, and only a person's `opc resume` lets it go on. */
  paused?: true;
  /** The addresses of the effects that have no answer yet. */
  at: string[];
  /** `FLOW/STEP` for each step in progress, enclosing steps included. */
  during: string[];
  waiting: { kind: WaitKind; address: string; reason: string; choices: string[] }[];
  /** Whether a supervising agent may still `retry` every halt in `waiting`. */
  agentMayRetry: boolean;
  /** `notify` has yet to hear of its end, or of what it waits for. */
  untold?: true;
}

/** The summaries of a project's runs, oldest first. A folder without a readable one is passed over. */
export function readSummaries(root: string): RunSummary[] {
  return namesIn(join(root, RUNS_FOLDER)).flatMap((name) => readSummary(root, name) ?? []);
}

export function readSummary(root: string, run: string): RunSummary | undefined {
  const file = join(root, RUNS_FOLDER, run, SUMMARY_FILE);
  const summary = ifPossible(() => JSON.parse(readText(file)) as RunSummary);
  refuseNewer(summary, SUMMARY_FORMAT, `Run ${run}`, "summary");
  return summary?.run === run ? summary : undefined;
}

export function isOver(status: RunStatus): boolean {
  return status !== "working" && status !== "waiting";
}

/** When the run will count as idle, unless something happens in it. A sleep is not idleness. */
export function idleAt({ active, wakeAt = active }: RunSummary): number {
  return Math.max(Date.parse(active), Date.parse(wakeAt)) + IDLE_MS;
}

export function isIdle(summary: RunSummary): boolean {
  return !(Date.now() < idleAt(summary));
}
