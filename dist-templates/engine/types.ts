/** What a script's steps are made of, and what they are run with. */

import type { Access, ChangeResult, ModelChoice, PassedGate, Since } from "#protocol/effects.ts";
import type { Confirmation, RunFinding, Severity, Verdict } from "#protocol/findings.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Json, JsonObject } from "#protocol/json.ts";
import type { Port } from "#protocol/port.ts";
import type { Schema } from "#protocol/schema.ts";
import type { Visit } from "#protocol/trace.ts";
import type { Finally } from "./finally.ts";
import type { Memory } from "./memory.ts";
import type { FlowServices } from "./services.ts";

/** A compiled `${{ }}`. The compiler has checked what it reads and what it gives. */
export type Expression<T = Json> = (names: Record<string, unknown>) => T;

export interface Role {
  access: Access;
  instructions: string;
  avoid?: string[];
}

export interface Program {
  flow(): Flow;
  roles: Record<string, Role>;
  mandatory?: string[];
  /** The input that holds the request in the user's own words. */
  request?: string;
}

export interface Body {
  steps: Step[];
  finally?: Finally;
  result?: Expression;
  readsChange?: true;
}

export interface Flow extends Body {
  name: string;
  inputs?: Schema;
  state?: Schema;
  strategist?: Strategist;
  services?: Wrapper;
  /** A step of it has `since: flow`, so each call of it begins with a snapshot. */
  measured?: true;
}

export interface Target {
  to: string;
  /** Present on a backward route. */
  max?: number;
}

export interface Route extends Target {
  key: string;
  when: string[];
  exhausted?: Target;
  defer?: true;
}

export interface StepOptions {
  id: string;
  if?: Expression<unknown>;
  phase?: string;
  routes?: Route[];
  /** Outermost first: a person's approval, isolation, extensions. */
  within?: Wrapper[];
  /** A later step reads its output, so it cannot be skipped. */
  needed?: true;
  /** One of its own expressions reads `change`. */
  readsChange?: true;
  since?: "flow" | "run" | "head" | "branch";
  security?: true;
}

export interface Step extends StepOptions {
  kind: string;
  /** What `steps.ID` holds of the fields that a visit did not get to fill. */
  blank?: JsonObject;
  /** Steps inside it whose ids stay readable after it. */
  shares?: Step[];
  /** Its check, unless that is a command which may do more than look, such as deploy. */
  judgesWith?: Check;
  run: Attempt;
}

export type Attempt = (at: Context) => Promise<Ending>;
export type Wrapper = (at: Context, attempt: Attempt) => Promise<Ending>;

/** Gives nothing when there is a new approach to try, or else the final result. */
export type Strategist = (at: Context, ending: Ending) => Promise<Ending | undefined>;

/** How a step, or a list of steps, came out. */
export interface Ending {
  verdict: Verdict;
  findings: RunFinding[];
  /** What `steps.ID` has besides the verdict and the findings. */
  fields?: Record<string, Json | undefined>;
  /** What the agents said, for reports and for later units of a runbook. */
  summary?: string;
  /** The option that a person picked. */
  choice?: string;
  /** Why it did not pass, in words for a halt. */
  reason?: string;
  stalled?: true;
  /** How many tests and the like its commands failed on. */
  failures?: number;
  /** What the strategist made of it. */
  confirmed?: Confirmation;
  /** Neither a route nor the strategist may take it: the run halts. */
  halts?: true;
  security?: true;
  /** A person has already chosen to go on without it. */
  skipped?: true;
}

/** What concurrent steps each keep a copy of, so that timing changes nothing. */
export interface Branch {
  deferred: RunFinding[];
  /** For each context and check of an extension, how many times in a row it could not run. */
  failures: Map<string, number>;
  /** What people wrote with their approvals and other answers so far. Replaced, never changed in place. */
  notes: string[];
  /** What each writer last said of its work, oldest first. Replaced, never changed in place. */
  work: { address: string; summary: string }[];
  /** The checks that found nothing in these files. Replaced, never changed in place. */
  passed?: { snapshot: string; labels: string[] };
}

/** One call of a flow. */
export interface Frame {
  name: string;
  inputs: JsonObject;
  state: JsonObject;
  strategist?: Strategist;
  services?: FlowServices;
  /** What `since: flow` measures from. */
  since: Since;
}

/** A place in a run. Each step gets a copy of its list's, changed to suit. */
export interface Context {
  program: Program;
  port: Port;
  /** How many tickets each address has had. Concurrent branches never share an address. */
  tickets: Map<string, number>;
  memory: Memory;
  frame: Frame;
  branch: Branch;
  /** The results that can be read here. Those of outer lists come through the prototype. */
  steps: Record<string, object | undefined>;
  /** The `each` variables, or a named gate's inputs. */
  locals: Record<string, unknown>;
  address: string;
  /** The address within the flow, without item numbers. */
  step: string;
  visit: Visit;
  /** The verdicts that this step or an enclosing one has a route for. */
  routed: string[];
  since: Since;
  /** Only a step with an expression that reads `change` has it. */
  change?: Pick<ChangeResult, "paths" | "lines">;
  /** The named gates that a check is a part of, where they have their default inputs. */
  gates?: PassedGate[];
  /** In a fix loop: the files before the fixer first worked on them. */
  beforeFix?: Since;
  tree?: string;
  /** Settles when a worktree may be merged from here. */
  mergeTurn?: Promise<unknown>;
  /** Sections that every prompt and question from here is shown. */
  briefing: string[];
  /** The commands that will next judge what a writer does here. */
  judgedBy?(): string[] | undefined;
  /** The strategist's approaches in this visit, oldest first. */
  approaches: string[];
  /** What this step's agent was asked to do, for the strategist. */
  assignment?: string;
  /** Checks that extensions add to this step. */
  addedChecks: Check[];
  security?: true;
}

/** A request to one role, as an agent step or a fixer makes it. */
export interface RoleCall {
  role: string | Expression<string>;
  modelChoice?: ModelChoice;
  prompt?: Expression<string>;
  via?: HostId[];
  timeoutMs?: number;
}

export interface CheckOptions {
  id?: string;
  if?: Expression<unknown>;
  paths?: string[];
  severity?: Severity;
}

/** What one check found. */
export interface Judged {
  findings: RunFinding[];
  /** It could not run. */
  unable?: true;
  /** It hung or died, where a sound check would have reported. */
  crashed?: true;
  failures?: Ending["failures"];
  halts?: true;
  fields?: Ending["fields"];
  /** Who took part, where that is not just the check's own address. */
  judges?: string[];
}

export interface Probe extends CheckOptions {
  kind: "run" | "scan" | "assert" | "findings";
  /** How a prompt names it. Absent where a few words would mislead. */
  label?: string;
  judge(at: Context): Promise<Judged>;
}

export interface Review extends CheckOptions {
  kind: "review";
  judge(at: Context, change: ChangeResult): Promise<Judged>;
}

export interface Gate {
  /** Absent from a gate that is written in place. */
  identity?: PassedGate;
  inputs?: Schema;
  warnings?: "defer";
  checks: Check[];
  /** Checks whose command is an empty var. */
  leftOut?: { id: string; variable: string }[];
}

export interface GateCheck extends CheckOptions {
  kind: "gate";
  gate(): Gate;
  with?: Expression<JsonObject>;
  /** Has the last word on what each check inside it found. */
  moderate?(at: Context, judged: Judged): Judged;
}

export type Check = Probe | Review | GateCheck;
