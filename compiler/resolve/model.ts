/** A project with names looked up, vars inserted and defaults applied. Checks and emitters read only this. */

import type { ModelChoice, Poll } from "#protocol/effects.ts";
import type { Severity } from "#protocol/findings.ts";
import type { FleetSettings } from "#protocol/fleet.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Json } from "#protocol/json.ts";
import type { RoleSettings, RunLimits } from "#protocol/manifest.ts";
import type { Rule } from "#protocol/rule.ts";
import type { Located, Span } from "../diagnostics/diagnostic.ts";
import type { Service } from "./services.ts";

export interface Expression {
  /** Without `${{ }}`. */
  source: string;
  span: Span;
  /** Where a piece of `source` stands in the file, through quoting and folding. */
  spanAt(offset: number, length: number): Span;
}

/** A YAML value that may hold `${{ }}`. */
export type Value = { span: Span } & (
  | { kind: "constant"; value: Json }
  /** Exactly one `${{ }}`, which keeps its type. */
  | { kind: "expression"; expression: Expression }
  | { kind: "text"; parts: (string | Expression)[] }
  | { kind: "list"; items: Value[] }
  | { kind: "map"; entries: Entries }
  /** A runbook's `context`: text made of what these earlier units reported. */
  | { kind: "reports"; units: string[] }
);

export type Entries = { key: Located<string>; value: Value }[];

export type Type = {
  description?: string;
  /** Of a number's value, or of the length of text or a list. */
  min?: number;
  max?: number;
  pattern?: string;
} & (
  | { kind: "string" | "number" | "integer" | "boolean" | "finding" | "role" }
  | { kind: "enum"; values: (string | number)[] }
  | { kind: "list"; item: Type }
  | { kind: "object"; fields: Field[] }
  /** A mistake in it was reported. It fits everything, so that one mistake gives one message. */
  | { kind: "broken" }
);

export interface Field {
  name: string;
  span: Span;
  type: Type;
  /** As written. A field with a default may be left out too, but is never undefined when read. */
  optional: boolean;
  default?: Json;
}

export interface Definition {
  name: string;
  description: string;
  origin: "project" | "pack" | "library";
  /** The start of its file. */
  span: Span;
}

export interface Role extends Definition, RoleSettings {
  instructions: string;
  avoid: string[];
}

export interface Command {
  /** With its vars inserted. */
  text: string;
  span: Span;
  env: Entries;
  stdin?: Value;
  cwd?: Value;
  timeoutMs: number;
  /** The var that `timeout` reads, if it reads one. */
  timeoutVar?: string;
  /** What a failure is called, in place of the command's text. */
  message?: string;
}

export interface Retry {
  /** How often it may run again, after the first time. */
  max: number;
  delayMs?: number;
  /** A regular expression for the output of the only failures that are tried again. */
  when?: string;
}

/** A request to one role, as an agent step or a fixer makes it. */
export interface RoleCall {
  /** With `chosen`, the expression in braces, to show. */
  role: Located<string>;
  /** The expression that gives the role, and every role that it may give. */
  chosen?: { expression: Expression; among: string[] };
  modelChoice?: ModelChoice;
  prompt?: Value;
  via?: HostId[];
  timeoutMs?: number;
}

/** A condition on an answer's `output`. */
export interface Expectation {
  that: Expression;
  message: Value;
}

export type Check = {
  /** For a check that stands as a step, the step's id; and `if` then belongs to the step alone. */
  id: string;
  span: Span;
  if?: Expression;
  paths?: string[];
  severity?: Severity;
} & (
  | {
      kind: "run";
      command: Command;
      format?: "findings" | "sarif";
      output?: Field[];
      retry?: Retry;
      reuse?: true;
      idempotent?: true;
    }
  | { kind: "scan"; scan: Located<string>; with: Entries }
  | { kind: "assert"; that: Expression; message?: Value }
  | { kind: "findings"; findings: Value }
  | {
      kind: "review";
      reviewers: Reviewers;
      modelChoice?: ModelChoice;
      output?: Field[];
      expect?: Expectation[];
      prompt?: Value;
      via?: HostId[];
    }
  /** A key of `Project.gates`, or a gate written in place, which reads the names around it. */
  | { kind: "gate"; gate: Located<string> | GateBody; with: Entries }
  /** A gate's command that is an empty var. */
  | { kind: "left-out"; variable: string }
  | { kind: "broken" }
);

export type Reviewers =
  /** Answers at the check's own address. */
  | { kind: "one"; role: Located<string> }
  /** Each answers at `CHECK/ROLE`. The script adds `Settings.mandatory` to both kinds of list. */
  | { kind: "list"; roles: Located<string>[] }
  | { kind: "chosen"; roles: Expression };

export type Warnings = "iterate" | "defer";

export interface GateBody {
  checks: Check[];
  warnings: Warnings;
  security: boolean;
}

export interface Gate extends Definition, GateBody {
  inputs: Field[];
}

export interface Fix extends RoleCall {
  max: number;
  patience: number;
  /** A list of findings. */
  first?: Value;
}

export interface Target {
  /** A step id of the same list, `next`, `end` or `abort`. */
  to: string;
  span: Span;
  /** Present exactly when the target is this step or an earlier one. */
  max?: number;
}

export interface Route extends Target {
  /** The key of `on` as written, or `goto` for a goto step. */
  key: string;
  /** The verdicts or options that take it: a `fail` route may take `iterate` too, and `goto` takes `pass`. */
  when: string[];
  /** A backward one is itself taken at most `DEFAULT_ROUTE_MAX` times. */
  exhausted?: Target;
  /** The warnings that it leaves behind join `deferred`. */
  defer?: true;
}

export interface Until {
  kind: "until";
  command: Command;
  poll: Poll;
  output?: Field[];
}

export type Step = {
  id: string;
  /** Within its flow, without item numbers. */
  address: string;
  span: Span;
  if?: Expression;
  phase?: string;
  tags: string[];
  routes: Route[];
  isolate?: Located<"restore" | "worktree">;
  /** The services that it, and each step inside it, needs. */
  uses?: Located<string>[];
  /** Those whose `attach` shares a tag with the step, in name order. */
  extensions: Extension[];
} & (
  | { kind: "agent"; call: RoleCall; output?: Field[]; expect: Expectation[] }
  | { kind: "check"; check: Check; warnings?: Warnings; since?: "flow" | "run" | "head" | "branch"; fix?: Fix }
  | { kind: "ask"; question: Value; options?: string[]; output?: Field[] }
  | { kind: "flow"; flow: Located<string>; with: Entries }
  | { kind: "steps"; steps: Step[]; result?: Value }
  | {
      kind: "each";
      list: Value;
      as: string;
      steps: Step[];
      result?: Value;
      concurrency: number;
      max: number;
      failFast: boolean;
      key?: Value;
    }
  | { kind: "parallel"; steps: Step[] }
  /** The `finally` of a flow or a group. It stands last in that list. */
  | { kind: "finally"; steps: Step[] }
  | { kind: "set"; values: Entries }
  | { kind: "wait"; ms: number }
  | Until
  /** Its target is its one route. */
  | { kind: "goto" }
  /** A mistake in it was reported. Its result fits everything, and it may take any route. */
  | { kind: "broken" }
);

export interface Flow extends Definition {
  inputs: Field[];
  state: Field[];
  services?: Service[];
  steps: Step[];
  result?: Value;
  strategist?: Located<string>;
  /** What a runbook runs after it, if an earlier unit can write. */
  followUp?: Located<string>;
  /** What a run that starts with it claims. */
  subject?: Value;
  /** Its own, over the project's. */
  limits: RunLimits;
}

export interface Runbook extends Definition {
  title: string;
  match: Located<string>[];
  tags: string[];
  priority?: number;
  /** What it runs, lowered to a flow of the same name whose steps are `flow` steps. */
  flow: Flow;
}

/** Its expressions can read `vars`, `run`, `change` and `step`. */
export interface Extension extends Definition {
  attach: string[];
  context?: Command;
  checks: Check[];
  required: boolean;
}

export interface PolicyRule {
  rule: Rule;
  span: Span;
  origin: Definition["origin"];
  /** Where each value of each key of `rule` stands. */
  spans: Partial<Record<keyof Rule, Span[]>>;
  examples: { match: Located<string>[]; ignore: Located<string>[] };
}

export interface Settings {
  hosts: HostId[];
  /** Whether the whole build is committed. */
  vendor: boolean;
  /** The library's defaults, then each pack's, then the project's, then `--var`. */
  vars: Record<string, Json>;
  mandatory: Located<string>[];
  fallback?: string;
  shell?: string[] | "all";
  base?: string;
  notify?: string;
  fleet?: FleetSettings;
  autonomy: "autopilot" | "checkpoint" | "copilot";
  limits: RunLimits;
}

/**
 * What gets built: the project's own files, what `use` names, and whatever those refer to, each map in name order.
 * After an error has been reported, a name that a step refers to may be missing here.
 */
export interface Project {
  settings: Settings;
  roles: Map<string, Role>;
  gates: Map<string, Gate>;
  flows: Map<string, Flow>;
  runbooks: Map<string, Runbook>;
  extensions: Extension[];
  /** After overrides by id, and without those that are switched off. */
  rules: PolicyRule[];
}
