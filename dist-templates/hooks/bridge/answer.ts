/** One of opc's agents is about to give its answer to the script. */

import { modelName } from "#hosts/claude/driver.ts";
import { HOST_PREFIX, RELAY_AGENT, type RelayReply, readBridgeTicket } from "#protocol/bridge.ts";
import { recordReply } from "#runtime/runs/tickets.ts";
import { explainError, OpcError } from "#system/errors.ts";
import type { ToolEvent } from "./event.ts";
import { findLaunch, type LaunchRecord } from "./launches.ts";
import { launchedRun, serveRelay } from "./relay.ts";

const COPY_TICKET = 'Give the text after "Ticket:" on the last line of your task, exactly, as "ticket".';

/** What the script gets in the answer's place. An error goes to the agent, which can then correct itself. */
export async function sealAnswer(root: string, event: ToolEvent): Promise<object | undefined> {
  const { ticket, seal: _, ...reply } = event.tool_input;
  // Without a ticket it is another script's call, or one that the host will send back by itself.
  if (!event.agent_type?.startsWith(HOST_PREFIX) || typeof ticket !== "string") return undefined;
  const request = readBridgeTicket(ticket);
  const launch = request && findLaunch(root, request.run, event.session_id);
  const isRelay = event.agent_type === RELAY_AGENT;
  if (!request || !launch || isRelay === "ticket" in request) {
    throw new OpcError("unknown-ticket", `That is not your ticket. ${COPY_TICKET}`);
  }

  const sealed = { ticket: ticket.trim(), seal: launch.seal };
  if ("ticket" in request) return { ...(await record(root, launch, request.ticket, reply, event)), ...sealed };
  try {
    return { ...sealed, news: JSON.stringify(await serveRelay(root, launch, request)) } satisfies RelayReply;
  } catch (error) {
    return { ...sealed, error: explainError(error).message } satisfies RelayReply;
  }
}

async function record(
  root: string,
  launch: LaunchRecord,
  ticket: string,
  reply: object,
  event: ToolEvent,
): Promise<object> {
  const run = await launchedRun(root, launch);
  // The agent can do nothing about a run that was stopped. The next relay tells the script.
  if (run.progress.ended) return {};
  if (`${HOST_PREFIX}${run.progress.begun.get(ticket)?.role}` !== event.agent_type) {
    throw new OpcError("unknown-ticket", `That ticket was not given to your role. ${COPY_TICKET}`);
  }
  const answer = await recordReply(run, ticket, reply, { host: "claude", model: modelName(event.model) });
  return "reply" in answer ? answer.reply : {};
}
