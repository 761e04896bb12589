import type { AgentEffect } from "#protocol/effects.ts";
import type { RoleSettings } from "#protocol/manifest.ts";
import type { AgentContext } from "#runtime/runs/agents.ts";
import { isUsageLimit } from "./usage-limit.ts";

/** Whether a host would run opc's hooks in a project. */
export type HookState = "active" | "missing" | "switched-off" | "unapproved" | "unknown";

/** What a host's command line can tell without calling a model. What it cannot tell is left out. */
export interface Readiness {
  signedIn?: boolean;
  /** The model that answers for a role that names none. */
  model?: string;
  /** From a host that runs only the hooks that a person has approved. */
  approval?: Exclude<HookState, "missing" | "switched-off">;
}

/** One start of a host's command line. */
export interface CliRequest {
  effect: AgentEffect;
  context: AgentContext;
  role: Pick<RoleSettings, "effort" | "turns" | "tools"> & { model?: string };
  /** The project has policies, and the host is known to run opc's hooks. */
  policiesHold: boolean;
  /** The stem of its output files in the run's folder. */
  log: string;
}

export type CliEnding =
  /** What the agent gave as its answer: not yet checked, and not always JSON. */
  { kind: "answered"; reply: unknown; raw: string } | { kind: Trouble; message: string };

/** An `outage` may pass by itself; `refused` and `signed-out` need a person. */
type Trouble = "invalid" | "lost" | "outage" | "refused" | "signed-out";

export interface CliReport {
  /** Left out unless the output ends with a closing event. Soon after that, opc ends a process that is still there. */
  ending?: CliEnding;
  model?: string;
  tokens?: number;
  cost?: number;
  /** Tool calls that the host did not allow. */
  denied?: string[];
}

/** How one host's command line is asked, and how its output is read. `Event` is one line of that output. */
export interface Driver<Event = unknown> {
  /** For a host whose program has a name that others use too: whether this answer to `--version` is its own. */
  isOwnVersion?(printed: string): boolean;
  readiness(program: string, root: string): Promise<Readiness>;
  /** If a setting keeps the host from running any hook: how to undo that. */
  hooksSwitchedOff?(root: string): string | undefined;
  invocation(request: CliRequest): Promise<{ args: string[]; stdin: string; env?: Record<string, string> }>;
  /** It is also called while the process runs, and then has no `exit`. */
  read(events: Event[], exit?: { code: number; log: string }): CliReport;
  /** What to do about a refusal whose own words would mislead. */
  hintFor?(message: string): string | undefined;
  /** For a host that never gives up on a server: its message, once its latest events show that it should. */
  unreachable?(events: Event[]): string | undefined;
}

/** Some hosts give no HTTP status, only a sentence. */
export function troubleIn(message: string, status?: number): Trouble {
  if (isUsageLimit(message)) return "outage";
  if (status === 401) return "signed-out";
  if (status && (status === 408 || status === 429 || status >= 500)) return "outage";
  if (/\b401\b|unauthori[sz]ed|not (logged|signed) in|authenticat|api.key/i.test(message)) return "signed-out";
  const passing = /\b(408|429|5\d\d)\b|rate.limit|high demand|overloaded|capacity|temporar|connect|network|timed out/i;
  return passing.test(message) ? "outage" : "refused";
}
