/**
 * Everything a script can ask of the world, and the facts that come back. The script makes every decision.
 * Answers are stored in journals, so these shapes may gain optional fields but never change.
 */

import type { HeadState } from "./base.ts";
import type { AcceptedFinding, Finding, RunFinding } from "./findings.ts";
import type { HostId } from "./hosts.ts";
import type { Json, JsonObject } from "./json.ts";
import type { Schema } from "./schema.ts";
import type { ServiceSpec } from "./services.ts";

interface Ticketed {
  /** Unique in its run, the same on every replay, and safe in a shell without quotes. */
  ticket: string;
  address: string;
  /** The folder that a `worktree` effect gave, when the effect belongs there and not at the project root. */
  tree?: string;
  /** These must be up, and serve the files as they are, before it is performed. */
  services?: ServiceSpec[];
}

export type Access = "read" | "write";

/** A step's own `model` and `effort`, which replace its role's. */
export interface ModelChoice {
  /** The same for equal choices. */
  id: string;
  model?: Partial<Record<HostId, string>>;
  effort?: string;
}

export interface AgentEffect extends Ticketed {
  kind: "agent";
  purpose: "step" | "review" | "fix" | "strategist";
  role: string;
  access: Access;
  /** Stands alone: it holds the role's instructions, the task and, in words, the form of the answer. */
  prompt: string;
  /** What `checkReply` holds the answer to. Agents are shown `offeredSchema` of it. */
  schema: Schema;
  /** For a fixer: how many numbered findings the prompt lists. */
  findings?: number;
  via?: HostId[];
  modelChoice?: ModelChoice;
  timeoutMs?: number;
  phase?: string;
}

export type AgentAnswer =
  /** It passed `checkReply`. */
  | { reply: JsonObject }
  /** The agent ended, but not with a valid answer. The script asks again, and keeps the findings that it `reported`. */
  | { invalid: string[]; raw?: string; reported?: Finding[] }
  /** It timed out, crashed or was lost. The step is `blocked`. */
  | { lost: string }
  /** The host cannot serve (an outage, no sign-in). The run halts, whatever the routes say. */
  | { unavailable: string };

export type WaitKind = "ask" | "verdict" | "blocked" | "stalled" | "limit";

/** A question or a halt. `stop` ends the run in the runtime and never reaches the script as a halt's answer. */
export interface PersonEffect extends Ticketed {
  kind: "person";
  wait: WaitKind;
  /** The question, or why the run halted. */
  reason: string;
  choices: string[];
  /** The step ids that `goto` accepts. */
  targets?: string[];
  /** For a question with `output`: the values to give with `FORM_CHOICE`. */
  schema?: Schema;
  findings: RunFinding[];
  /** At a security gate: only a person may retry, and `skip` needs `--accept-risk`. */
  security?: true;
}

/** The one choice of a question with `output`. */
export const FORM_CHOICE = "answer";

export interface PersonAnswer {
  choice: string;
  /** It fits the question's `schema`. */
  output?: JsonObject;
  /** The step id, for `goto`. */
  target?: string;
  /** `--note`, or the `--reason` of a skip. */
  note?: string;
}

export type OutputFormat = "findings" | "sarif" | "json";

export interface CommandEffect extends Ticketed {
  kind: "command";
  command: string;
  env: Record<string, string>;
  stdin?: string;
  /** The folder of the project that it runs in. */
  cwd?: string;
  timeoutMs: number;
  /** How to read the whole of stdout into `printed`. */
  format?: OutputFormat;
  /** False for a `run` step, which may have deployed: after a crash its answer is `{ interrupted }`. */
  repeatable: boolean;
  /** A `run` step that is run again after a crash all the same. */
  idempotent?: true;
  /** What `OPC_CHANGED` and `OPC_BASE` describe. */
  since?: Since;
  /** An earlier pass of this run may answer it. */
  reuse?: true;
  /** If it fails, find out whether it did before the run. A pass of one of `gates` on those files shows that it did not. */
  compare?: true;
  gates?: PassedGate[];
  /** Run it until it succeeds or the time is up. The answer is the result of the last try. */
  poll?: Poll;
}

export interface Poll {
  /** From the end of one try to the start of the next. */
  everyMs: number;
  forMs: number;
}

/** Answered once this much time has passed. */
export interface SleepEffect extends Ticketed {
  kind: "sleep";
  ms: number;
  /** Even a command that would return from a sleep, such as `opc next`, stays for this one. */
  inPlace?: true;
}

export type Printed = { findings: Finding[] } | { json: Json } | { unreadable: string };

export interface CommandResult {
  /** 128 plus the signal's number when a signal ended it. */
  code: number;
  /** The last 64 KB of each stream, untrimmed. */
  stdout: string;
  stderr: string;
  timedOut?: true;
  /** It ran inside a host's sandbox, which can fail a command that is sound. */
  sandboxed?: true;
  /** Where the full output is. */
  log?: string;
  /** Present whenever the effect has a `format`. */
  printed?: Printed;
  failedBefore?: FailedBefore;
  /** For `reuse`: a hash of the command and of all that it was given, the files included. */
  reuseKey?: string;
  /** It did not run. This is the result of an earlier pass. */
  reused?: true;
}

/** A command also fails on the files as they were before the run. These are lines of its output that name failures. */
export interface FailedBefore {
  old: string[];
  added: string[];
}

/** What a change is measured from: the run's own base, HEAD, or an earlier snapshot. */
export type Since = "run" | "head" | "branch" | { snapshot: string; head?: HeadState };

interface Measured {
  since: Since;
  /** The named gates around the check. On a branch, what one of them has passed is not judged again. */
  gates?: PassedGate[];
}

interface AboutRun {
  /** What the person should know of the whole run, such as that HEAD has moved. Each is shown once. */
  runNotices?: string[];
}

export interface ScanEffect extends Ticketed, Measured {
  kind: "scan";
  scan: string;
  options: JsonObject;
  /** In a fix loop: the files before the fixer first worked on them. */
  beforeFix?: Since;
}

export interface SnapshotEffect extends Ticketed {
  kind: "snapshot";
  /** The answer will be used as a `Since`. */
  asBase?: true;
  /** Also take a checkpoint, which is exact to the byte. */
  checkpointFor?: "restore" | "merge";
}

/** Takes a snapshot and describes "the change". */
export interface ChangeEffect extends Ticketed, Measured {
  kind: "change";
  /** Lists of globs; `touched` says for each whether the change has a file that matches it. */
  globs: string[][];
  /** Whether an agent will be shown the change, and so needs the patch file. */
  patch: boolean;
  /** An expression reads `change`. */
  listPaths?: true;
}

export interface ChangedFile {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface ChangeResult extends AboutRun {
  snapshot: string;
  /** The first `MAX_LISTED_FILES` of `total`. */
  files: ChangedFile[];
  total: number;
  touched: boolean[];
  /** For `listPaths`: every path, or nothing past `MAX_CHANGE_FILES`. */
  paths?: string[];
  /** For `listPaths`: the lines added and removed. */
  lines?: number;
  /** The absolute path of a unified diff, when one was asked for and the change is not empty. */
  patch?: string;
}

/** What happened to the files since a snapshot. Each list holds at most `MAX_LISTED_FILES`. */
export interface EditsEffect extends Ticketed {
  kind: "edits";
  snapshot: string;
}

/** Which of these `path` or `path:line` locations do not exist? A file that the change deleted counts as existing. */
export interface LocateEffect extends Ticketed {
  kind: "locate";
  locations: string[];
  since: Since;
}

/** Puts the files back as they were in a snapshot, and keeps what it undid as a patch. */
interface RestoreEffect extends Ticketed {
  kind: "restore";
  snapshot: string;
  checkpoint?: string;
}

/** Makes a copy for a step, which holds the current files of `tree`, or of the project. */
interface CopyEffect extends Ticketed {
  kind: "worktree";
}

/** A step's copy, and its files when the work began. */
export interface StepCopy {
  worktree: string;
  snapshot: string;
  checkpoint?: string;
}

/** Brings a copy's work into `tree` and removes the copy; on a conflict, changes nothing. */
interface MergeEffect extends Ticketed, StepCopy {
  kind: "merge";
}

/** Removes a copy, and keeps its work as a patch. */
interface DiscardEffect extends Ticketed, StepCopy {
  kind: "discard";
}

export interface PassedGate {
  name: string;
  /** A hash of the gate's definition. */
  digest: string;
  /** Reviewers took part, so scripted answers leave no evidence. */
  reviewed: boolean;
  /** The digests of the gates inside it, whose failure on the same files takes this pass back. */
  includes?: string[];
}

/** These gates passed on `snapshot`. That is evidence if `since` left none of the branch unjudged. */
export interface EvidenceEffect extends Ticketed {
  kind: "evidence";
  gates: PassedGate[];
  snapshot: string;
  since: Since;
}

/** These gates found fault with `snapshot`, which takes back an earlier pass on it. */
export interface WithdrawEffect extends Ticketed {
  kind: "withdraw";
  gates: PassedGate[];
  snapshot: string;
}

/** Starts a service, unless it is up and serves the files as they are. */
export interface ServiceEffect extends Ticketed {
  kind: "service";
  service: ServiceSpec;
}

/** Ends the services of the call of a flow at this address. */
interface EndServicesEffect extends Ticketed {
  kind: "end-services";
}

export type RuntimeEffect =
  | ServiceEffect
  | EndServicesEffect
  | CommandEffect
  | SleepEffect
  | ScanEffect
  | SnapshotEffect
  | ChangeEffect
  | EditsEffect
  | LocateEffect
  | RestoreEffect
  | CopyEffect
  | MergeEffect
  | DiscardEffect
  | EvidenceEffect
  | WithdrawEffect;

export type Effect = AgentEffect | PersonEffect | RuntimeEffect;

export interface RuntimeResults {
  command: CommandResult | { interrupted: true };
  snapshot: { snapshot: string; head?: HeadState; checkpoint?: string };
  scan: { findings: Finding[]; accepted?: AcceptedFinding[]; notices?: string[] } & AboutRun;
  change: ChangeResult;
  /** `changed` is files that existed and were modified or deleted. */
  edits: { snapshot: string; changed: string[]; added: string[] };
  sleep: { slept?: never };
  service: { port: number };
  "end-services": { ended?: never };
  locate: { missing: string[] };
  restore: { patch?: string };
  /** An absolute folder that stands for the project root. */
  worktree: { worktree: string };
  merge: { conflicts: string[] };
  discard: { patch?: string };
  evidence: { recorded: string[] } & AboutRun;
  withdraw: { withdrawn: string[] };
}

/** A runtime effect that could not be done, with the cause and the hint. The step is `blocked`. */
export interface Failure {
  error: string;
}

export type RuntimeAnswer = (RuntimeResults[keyof RuntimeResults] | Failure) & AboutRun;
export type Answer = AgentAnswer | PersonAnswer | RuntimeAnswer;
