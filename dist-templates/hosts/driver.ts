import type { AgentEffect } from "#protocol/effects.ts";
import type { RoleSettings } from "#protocol/manifest.ts";
import type { AgentContext } from "#runtime/runs/agents.ts";

/** Whether a host would run opc's hooks in a project. */
export type HookState = "active" | "missing" | "unapproved" | "unknown";

/** What a host's command line can tell without calling a model. What it cannot tell is left out. */
export interface Readiness {
  signedIn?: boolean;
  /** The model that answers for a role that names none. */
  model?: string;
  /** From a host that runs only the hooks that a person has approved. */
  approval?: Exclude<HookState, "missing">;
}

export interface HostCall {
  effect: AgentEffect;
  context: AgentContext;
  role: Pick<RoleSettings, "effort" | "turns" | "tools"> & { model?: string };
  /** The stem of this call's files in the run's folder. */
  log: string;
}

export type CallEnding =
  /** What the agent gave as its answer: not yet checked, and not always JSON. */
  { kind: "answered"; reply: unknown; raw: string } | { kind: Trouble; message: string };

/** An `outage` may pass by itself; `refused` and `signed-out` need a person. */
type Trouble = "invalid" | "lost" | "outage" | "refused" | "signed-out";

export interface CallReport {
  /** Left out when the output has no closing event. */
  ending?: CallEnding;
  model?: string;
  tokens?: number;
  cost?: number;
  /** Tool calls that the host did not allow. */
  denied?: string[];
}

/** How one host's command line is asked, and how its output is read. `Event` is one line of that output. */
export interface HostDriver<Event = unknown> {
  readiness(program: string, root: string): Promise<Readiness>;
  invocation(call: HostCall): Promise<{ args: string[]; stdin: string }>;
  read(events: Event[]): CallReport;
  /** For a host that never gives up on a server: its message, once these latest events show that it should. */
  unreachable?(events: Event[]): string | undefined;
}

/** For hosts that give no status code, only a sentence. */
export function troubleIn(message: string): Trouble {
  if (/\b401\b|unauthori[sz]ed|not (logged|signed) in|authenticat|api.key/i.test(message)) return "signed-out";
  const passing = /\b(408|429|5\d\d)\b|rate.limit|high demand|overloaded|capacity|temporar|connect|network|timed out/i;
  return passing.test(message) ? "outage" : "refused";
}
