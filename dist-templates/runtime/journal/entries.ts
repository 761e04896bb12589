/** The lines of `journal.jsonl`. Users keep these files, so the shapes may gain optional fields but never change. */
import type { RunStart } from "#protocol/base.ts";
import type { Answer, Effect } from "#protocol/effects.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { JsonObject } from "#protocol/json.ts";
import type { Limits } from "#protocol/manifest.ts";
import type { GivenAnswer } from "#protocol/steering.ts";

export const JOURNAL_FORMAT = 2;

export type Way = "headless" | "chat" | "native" | "scripted";

/** The first line. */
export interface Opened {
  type: "opened";
  format: number;
  run: string;
  name: string;
  inputs: JsonObject;
  /** Hashes of the run's own `script.js` and `workflow.json`. */
  script: string;
  settings: string;
  /** The snapshot that `since: run` measures from. */
  base: string;
  start?: RunStart;
  /** What the person should know of how the base was chosen. */
  notices?: string[];
  /** The ids of the findings that were accepted when it began. */
  accepted?: string[];
  actor: string;
  subject?: string;
  worktree?: OwnWorktree;
  given?: GivenAnswer[];
}

/** The git worktree of a run that was started with `--worktree`. */
export interface OwnWorktree {
  /** The folder there that stands for the project root. */
  folder: string;
  branch: string;
}

/** The run took the claim on its subject. `from` is the claim that it took over. */
export interface Claimed {
  type: "claimed";
  subject: string;
  actor: string;
  from?: { actor: string; run: string; branch?: string; summary?: string };
}

/** Who answers agent tickets from here on. */
export interface Driven {
  type: "driven";
  way: Way;
  host?: HostId;
  /** The host's id for the chat that owns the run. */
  chat?: string;
  /** The file that answers for scripted agents, from the project root. */
  scenario?: string;
}

/** An effect was started or handed out. A second one for a ticket means that the first was cut off. */
export interface Began {
  type: "began";
  ticket: string;
  address: string;
  kind: Effect["kind"];
  role?: string;
  /** The id of the step's own model and effort. */
  modelChoice?: string;
  /** For a writer or a `run` step: the snapshot of the files before it. */
  files?: string;
  /** A command that stands as a step, and so may do more than check. */
  isStep?: true;
  /** For a sleep or a polled command: its deadline, as an ISO time. */
  until?: string;
}

export function beginning(effect: Effect): Began {
  const { ticket, address, kind } = effect;
  const call = effect.kind === "agent" && { role: effect.role, modelChoice: effect.modelChoice?.id };
  const isStep = effect.kind === "command" && (!effect.repeatable || effect.poll !== undefined);
  return { type: "began", ticket, address, kind, ...call, ...(isStep && { isStep }) };
}

/** What is known of one call to a model. */
export interface CallFacts {
  host: HostId;
  version?: string;
  model?: string;
  tokens?: number;
  /** In US dollars. */
  cost?: number;
  /** What the person should know: a `via` that fell back, tool calls that the host refused. */
  notices?: string[];
}

export interface Answered {
  type: "answered";
  ticket: string;
  answer: Answer;
  /** `answer` was redacted. This is the hash, and so the name, of the private file that holds it whole. */
  whole?: string;
  call?: CallFacts;
  /** For a decision: who made it, and whether from inside an agent's chat. */
  by?: { actor: string; inChat: boolean };
  /** The address whose `--given` file this answer comes from. */
  given?: string;
  /** A redo took it over: when it was first answered, and the `files` of its beginning. */
  carried?: { at: string; files?: string };
}

/** No other host in an agent ticket's `via` could take it, so the run's own host answers. */
interface FellBack {
  type: "fell-back";
  ticket: string;
  notices: string[];
}

/** An agent's host was out of quota or out of service, so the call is made again at `until`, an ISO time. */
interface PutOff {
  type: "put-off";
  ticket: string;
  until: string;
  reason: string;
  call?: CallFacts;
}

/** While the run slept, the clock jumped forward, or back if `byMs` is negative. */
interface ClockJumped {
  type: "clock-jumped";
  byMs: number;
}

/** A person allowed one of the limits once more. */
interface Granted {
  type: "granted";
  limit: keyof Limits;
  actor: string;
}

/** A person accepted a finding while the run was open. */
interface Accepted {
  type: "accepted";
  finding: string;
  actor: string;
}

/** `opc note`, `opc pause`, and the `opc resume` that ends a pause. */
type Steered = { actor: string } & ({ type: "noted"; text: string } | { type: "paused" } | { type: "resumed" });

/** `opc redo`. The answers before this line are from the run `from`. */
export interface Redone {
  type: "redone";
  from: string;
  address: string;
  actor: string;
  restored?: boolean;
  notices: string[];
}

/** A person stopped the run inside a list that has a `finally`. It ends as stopped once that has run. */
export interface Stopping {
  type: "stopping";
  actor: string;
  reason?: string;
}

export interface Ended {
  type: "ended";
  status: "done" | "failed" | "stopped";
  actor?: string;
  reason?: string;
  /** The script ran out of time after this many answers. */
  overranAfter?: number;
  /** The snapshots before and after the run's own work, if a step may have changed files. */
  change?: { from: string; to: string };
}

export type EntryBody =
  | Opened
  | Claimed
  | Driven
  | Began
  | Answered
  | FellBack
  | PutOff
  | ClockJumped
  | Granted
  | Accepted
  | Steered
  | Redone
  | Stopping
  | Ended;

/** `at` is an ISO time, `previous` the hash of the line before, and `hash` that of this line up to `hash` itself. */
export type Entry = EntryBody & { at: string; previous: string; hash: string };
