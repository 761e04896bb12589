/**
 * One of opc's agents is about to give its answer to the script. The hook puts its own in that place, marked with the
 * launch's seal. The script accepts only sealed answers, and no model ever sees the seal, so none can make one up.
 */

import { modelName } from "#hosts/claude/driver.ts";
import {
  type AgentRequest,
  HOST_PREFIX,
  NATIVE_HOST,
  RELAY_AGENT,
  type RelayReply,
  type RelayRequest,
  readBridgeTicket,
} from "#protocol/bridge.ts";
import { recordReply } from "#runtime/runs/tickets.ts";
import { explainError, OpcError } from "#system/errors.ts";
import type { ToolEvent } from "./event.ts";
import { findLaunch, type LaunchRecord } from "./launches.ts";
import { launchedRun, serveRelay } from "./relay.ts";

/** What the script gets in the answer's place. An error goes to the agent, which can then correct itself. */
export async function sealAnswer(root: string, event: ToolEvent): Promise<object | undefined> {
  const { ticket } = event.tool_input;
  const isOurAgent = event.agent_type?.startsWith(HOST_PREFIX);
  // Without a ticket, it is a call from another script, or one that the host will send back by itself.
  if (!isOurAgent || typeof ticket !== "string") return undefined;

  const request = readBridgeTicket(ticket);
  if (!request) throw wrongTicket();
  const launch = findLaunch(root, request.run, event.session_id);
  if (!launch) throw wrongTicket();

  const answer =
    "cursor" in request
      ? await answerRelay(root, launch, request, event)
      : await recordAnswer(root, launch, request, event);
  // Last, so that no field of the answer can replace them.
  return { ...answer, ticket: ticket.trim(), seal: launch.seal };
}

/** The relay agent only carries a request for news. Whatever else it said is dropped. */
async function answerRelay(
  root: string,
  launch: LaunchRecord,
  request: RelayRequest,
  event: ToolEvent,
): Promise<Pick<RelayReply, "news" | "error">> {
  if (event.agent_type !== RELAY_AGENT) throw wrongTicket();
  try {
    return { news: JSON.stringify(await serveRelay(root, launch, request)) };
  } catch (error) {
    // The relay could not correct this, so the script is told.
    return { error: explainError(error).message };
  }
}

/** Writes a role's answer to the journal, and gives it back as it was recorded. An invalid answer throws. */
async function recordAnswer(
  root: string,
  launch: LaunchRecord,
  { ticket }: AgentRequest,
  event: ToolEvent,
): Promise<object> {
  if (event.agent_type === RELAY_AGENT) throw wrongTicket();
  const run = await launchedRun(root, launch);
  // The agent can do nothing about a run that was stopped. The next relay tells the script.
  if (run.progress.ended) return {};

  // Otherwise a writer could answer its own reviewer's ticket.
  const role = run.progress.begun.get(ticket)?.role;
  if (event.agent_type !== `${HOST_PREFIX}${role}`) throw wrongTicket("That ticket was not given to your role.");

  const { ticket: _ticket, seal: _seal, ...reply } = event.tool_input;
  const recorded = await recordReply(run, ticket, reply, { host: NATIVE_HOST, model: modelName(event.model) });
  return "reply" in recorded ? recorded.reply : {};
}

function wrongTicket(problem = "That is not your ticket."): OpcError {
  const hint = 'Give the text after "Ticket:" on the last line of your task, exactly, as "ticket".';
  return new OpcError("unknown-ticket", `${problem} ${hint}`);
}
