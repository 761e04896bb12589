/** What the board needs of a place that holds runs: this project, or its fleet. */
import type { Effect } from "#protocol/effects.ts";
import type { Decision } from "#runtime/runs/decide.ts";
import type { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { isOver } from "#runtime/runs/summary.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { digest } from "#system/digest.ts";
import type { RunChange } from "#views/report/changes.ts";
import { taskOf } from "#views/report/facts.ts";
import { type Measure, measuresOf } from "#views/terminal/measures.ts";
import { spansSoFar, usedSoFar } from "#views/terminal/spans.ts";
import { statusWording, type Tone, titleOf } from "#views/terminal/wording.ts";

/** In the order that they are shown. A `resting` run is paused or idle. */
export const STANDINGS = ["asking", "resting", "working", "finished"] as const;
export type Standing = (typeof STANDINGS)[number];

export interface Listed {
  id: string;
  standing: Standing;
}

/** A run in a list. */
export interface Card {
  id: string;
  title: string;
  /** The rest of a sentence that begins with the title. */
  words: string;
  tone: Tone;
  task?: string;
  at: string[];
  /** When something last happened in it, as an ISO time. */
  active?: string;
  measures: Measure[];
  waits: KeyedWait[];
  /** Such as "scripted", or a fleet's batch. */
  tags: string[];
  /** It takes a note, a pause and a stop. */
  canSteer: boolean;
  canGoOn: boolean;
  /** Why it cannot be read, or could not go on. */
  problem?: string;
}

/** `key` tells this wait from a later one at the same step. */
export type KeyedWait = Wait & { key: string };

export interface ShownRun {
  card: Card;
  /** Absent while a fleet's run is queued. */
  details?: { run: Run; effects: ReadonlyMap<string, Effect>; change: RunChange };
}

export const NOTED = "Noted. Every agent that is asked from now on is shown it.";
export const PAUSED = "Paused. What is in progress is left to finish.";

/** Each action gives what the person is told. */
export interface RunSource {
  list(): Promise<Listed[]>;
  card(id: string): Promise<Card>;
  show(id: string): Promise<ShownRun>;
  /** The run as it is at this moment, to decide on. */
  current(id: string): Promise<{ waits: KeyedWait[]; run?: Run }>;
  decide(id: string, wait: Wait, decision: Decision): Promise<string>;
  note(id: string, text: string): Promise<string>;
  pause(id: string): Promise<string>;
  goOn(id: string): Promise<string>;
  stop(id: string, reason?: string): Promise<string>;
}

export function keyedWaits({ waits, progress }: Run): KeyedWait[] {
  return waits.map((wait) => ({ ...wait, key: wait.ticket ?? `limit-${digest(JSON.stringify(progress.granted))}` }));
}

export function cardOf(run: Run): Card {
  const state = stateOf(run);
  return {
    id: run.id,
    title: titleOf(state),
    ...statusWording(run, state),
    task: taskOf(run) ?? state.subject,
    at: run.at,
    active: run.history.at(-1)?.at,
    measures: measuresOf(run, usedSoFar(run, spansSoFar(run))),
    waits: keyedWaits(run),
    tags: state.scripted ? ["scripted"] : [],
    canSteer: !isOver(state.status),
    canGoOn: state.paused !== undefined,
  };
}

export function unreadableCard(id: string, problem: string): Card {
  const empty = { at: [], measures: [], waits: [], tags: [], canSteer: false, canGoOn: false };
  return { id, title: id, words: "cannot be read", tone: "bad", problem, ...empty };
}
