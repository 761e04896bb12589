/** What passes between a script in Claude Code's Workflow tool and the hook that serves it. */
import type { AgentEffect, Answer } from "./effects.ts";
import type { HostId } from "./hosts.ts";
import type { JsonObject } from "./json.ts";
import type { Start } from "./port.ts";
import { scriptFile } from "./script-file.ts";

/** The host whose Workflow tool this is. */
export const NATIVE_HOST: HostId = "claude";

/** Begins the name of each agent and workflow that opc installs in a host. */
export const HOST_PREFIX = "opc-";

/** The type of subagent that a chat gives a ticket to. */
export function subagentName({ role, modelChoice }: Pick<AgentEffect, "role" | "modelChoice">): string {
  return `${HOST_PREFIX}${role}${modelChoice ? `-${modelChoice.id}` : ""}`;
}
export const RELAY_AGENT = "opc-relay";

/** The settings of the installed scripts. */
export const INSTALLED_WORKFLOWS = ".claude/opc/workflows";

export function installedScript(name: string): string {
  return `.claude/workflows/${scriptFile(HOST_PREFIX + name)}`;
}

/** What the hook adds to the Workflow call's `args`, under the key `opc`. */
export interface Launch {
  run: string;
  seal: string;
}

/** Where the run stands once the hook has done every runtime effect that it can. */
export interface News {
  start: Start;
  /** Answers recorded after the request's `cursor`, by ticket. */
  answers: [string, Answer][];
  /** What to send as `cursor` next time. */
  cursor: number;
  /**
   * The agent tickets that the limits allow, each with text to put after its prompt, if any. Once an answer is redacted,
   * the script may take another route than the run does, so each then comes with its `call`.
   */
  work: { ticket: string; attempt: number; note?: string; call?: AgentEffect }[];
  /** If the run has nothing to do but sleep: for how long. The script has no clock. */
  sleepMs?: number;
  /** The run as `opc status --json` shows it, less `work`. The script returns this when it can do no more. */
  state: JsonObject & { status: string };
}

/** What the hook puts in the place of a relay's answer: `news` is the JSON text of `News`. */
export interface RelayReply {
  ticket: string;
  seal?: string;
  news?: string;
  /** In the place of `news`: why the run cannot go on here. */
  error?: string;
}

/** A role's agent answers one of the run's tickets. */
export type AgentRequest = { run: string; ticket: string };
/** A call that ended without the seal. `cause` is empty where `agent()` gave none, as after an API error. */
export type LostCall = { ticket: string; attempt: number; cause: string };
/** The script asks for news. */
export type RelayRequest = { run: string; cursor: number; lost: LostCall[] };
type BridgeRequest = AgentRequest | RelayRequest;

/** The text after `Ticket:` in a native prompt. The agent sends it back as the `ticket` of its answer. */
export function writeBridgeTicket(request: BridgeRequest): string {
  if ("ticket" in request) return `${request.run}/${request.ticket}`;
  // A small model must copy it, so a cause is kept short and plain.
  const lost = request.lost.map(({ ticket, attempt, cause }) =>
    [ticket, attempt, cause.slice(0, 200).replace(/[^\w.,:()'-]+/g, "+")].join("~"),
  );
  return [request.run, "relay", request.cursor, ...lost].join("/");
}

export function readBridgeTicket(text: string): BridgeRequest | undefined {
  const [run, ticket, cursor, ...calls] = text.trim().split("/");
  if (!run || !ticket) return undefined;
  if (cursor === undefined) return { run, ticket };
  const lost = calls.map((call) => {
    const [ticket = "", attempt, cause = ""] = call.split("~");
    return { ticket, attempt: Number(attempt), cause: cause.replaceAll("+", " ") };
  });
  return ticket === "relay" && /^\d+$/.test(cursor) ? { run, cursor: Number(cursor), lost } : undefined;
}
