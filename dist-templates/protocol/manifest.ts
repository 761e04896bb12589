/** `.opc/dist/manifest.json`: what the runtime knows of a build besides its scripts. */
import type { Access } from "./effects.ts";
import type { FleetSettings } from "./fleet.ts";
import type { HostId } from "./hosts.ts";
import type { Rule } from "./rule.ts";
import type { Schema } from "./schema.ts";

export const MANIFEST_FORMAT = 1;

export interface Limits {
  agents: number;
  timeMs: number;
  /** In US dollars. */
  cost?: number;
  tokens?: number;
}

/** `outageMs` is how long one agent call may sleep for its host. It is not used up as the others are. */
export type RunLimits = Limits & { outageMs?: number };

/** How a host should run a role. Its instructions travel in each prompt. */
export interface RoleSettings {
  description: string;
  access: Access;
  model?: Partial<Record<HostId, string>>;
  effort?: string;
  turns?: number;
  tools?: string[];
}

/** The fewest and the most agent calls before a person must decide. */
export interface CallBounds {
  fewest: number;
  most: number;
}

export interface OutlineRoute {
  /** A key of `on`, or `goto`. */
  key: string;
  /** A step id of the same list, `next`, `end` or `abort`. */
  to: string;
  /** Present on a backward route. */
  max?: number;
  exhausted?: string;
}

/** A step as drawings, reports and route coverage see it. */
export interface OutlineStep {
  id: string;
  /** These two match `Visit`. */
  flow: string;
  step: string;
  kind: string;
  /** The role, command, gate, question or list, in a few words. */
  detail: string;
  phase?: string;
  condition?: string;
  fix?: { role: string; max: number };
  /** The answers of a question that names its own. */
  options?: string[];
  /** The `output` of an `agent` step, to which a given answer is held. */
  output?: Schema;
  /** The most items that an `each` can have. */
  items?: number;
  /** The services that it uses. */
  uses?: string[];
  routes: OutlineRoute[];
  /** The steps of a group, an `each` or a `parallel`. */
  steps?: OutlineStep[];
  /** The sub-flow that it runs: a key of `Outline.flows`. */
  calls?: string;
}

export interface Outline {
  /** The key of `flows` to start from. */
  main: string;
  flows: Record<string, OutlineStep[]>;
}

/** Something that can be run, with the settings that a run of it keeps. */
export interface Workflow {
  name: string;
  /** A gate's script has one step, which bears the gate's name. Its visit holds the verdict. */
  kind: "flow" | "runbook" | "gate";
  description: string;
  /** From `.opc/dist/`. */
  script: string;
  inputs: Schema;
  /** The input that a command's TEXT fills: the first required one, or else the first that is text. */
  textInput?: string;
  /** Whether it has a `write` role. That decides what "the change" is, and whether it holds the work tree. */
  writes: boolean;
  /** Its own name and those of the flows it includes, for `during`. */
  flows: string[];
  roles: Record<string, RoleSettings>;
  hosts: HostId[];
  /** What headless agents may run: `shell` from the settings. Left out when that is not set. */
  shell?: string[] | "all";
  /** The commands of its gates and of its `run` steps that have a `fix`, which agents may also run. */
  checks: string[];
  /** Whether the project has policy rules, which a host must then be able to enforce. */
  guarded: boolean;
  /** `base` of the settings: the branch that work is merged into. */
  trunk?: string;
  /** `vars.setup`, for a run in a worktree of its own. */
  setup?: string;
  /** The project's, if it has any. */
  extensions?: { name: string; required: boolean }[];
  /** The extensions that `--without` left out, in the copy that a run keeps. */
  without?: string[];
  /** What `--var` replaced, in a build for one run. Credentials are redacted. */
  replacedVars?: Record<string, string>;
  /** `notify` of the settings. A gate has none. */
  notify?: string;
  /** `fleet.state` of the settings, where its claim is held. */
  stateRemote?: string;
  /** A function, as source, that gives from the inputs what a run claims without `--subject`. */
  subject?: string;
  limits: RunLimits;
  calls: CallBounds;
  outline: Outline;
}

export interface GateWorkflow extends Workflow {
  /** A hash of the definition, to which evidence is tied. */
  digest: string;
  security: boolean;
}

/** An item of a runbook's `match` that is a regular expression: its source, then its flags. */
export const MATCH_REGEX = /^\/(.+)\/([a-z]*)$/s;

export interface RunbookPatterns {
  name: string;
  title: string;
  /** Phrases, and regular expressions written as `/source/flags`. */
  match: string[];
  tags: string[];
  /** Of those that match, only the ones with the highest compete on score. Absent for 0. */
  priority?: number;
}

export interface Manifest {
  format: number;
  hosts: HostId[];
  /** Whether the build is committed. If not, each clone makes its own. */
  vendor: boolean;
  fallback?: string;
  fleet?: FleetSettings;
  /** Flows and runbooks. */
  workflows: Record<string, Workflow>;
  gates: Record<string, GateWorkflow>;
  runbooks: RunbookPatterns[];
  rules: Rule[];
}
