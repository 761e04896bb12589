/** An API error has ended one of opc's agents. The script is told only `null`; the StopFailure hook is told why. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { troubleIn } from "#hosts/driver.ts";
import { HOST_PREFIX, NATIVE_HOST, RELAY_AGENT, readBridgeTicket } from "#protocol/bridge.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { namesIn, readTextIfPresent } from "#system/files.ts";
import type { ToolEvent } from "./event.ts";
import { recordOutage, recordUnavailable } from "./failed-calls.ts";
import { findLaunch } from "./launches.ts";
import { launchedRun } from "./relay.ts";

const PASSING_ERRORS = ["rate_limit", "server_error", "overloaded"];
const TRANSCRIPT_TRIES = 30;
const POLL_MS = 100;

export async function recordApiError(root: string, event: ToolEvent): Promise<void> {
  if (!event.agent_type?.startsWith(HOST_PREFIX) || event.agent_type === RELAY_AGENT) return;
  const request = readBridgeTicket(await ticketOfAgent(event));
  const launch = request && findLaunch(root, request.run, event.session_id);
  if (!launch || !("ticket" in request)) return;
  const { ticket } = request;
  const run = await launchedRun(root, launch);
  const { mode, inFlight, begun } = run.progress;
  if (mode.way !== "native" || !inFlight.has(ticket)) return;
  if (event.agent_type !== `${HOST_PREFIX}${begun.get(ticket)?.role}`) return;

  const { error = "", last_assistant_message: message = error } = event;
  const { title, signIn } = HOSTS[NATIVE_HOST];
  const trouble = PASSING_ERRORS.includes(error) ? "outage" : troubleIn(message);
  if (trouble === "outage") await recordOutage(run, ticket, message);
  else if (trouble === "signed-out") {
    await recordUnavailable(run, ticket, `${title} is not signed in: ${message}\n${signIn}`);
  } else await recordUnavailable(run, ticket, `${title} could not run the agent: ${message}`);
  // The relay may be at the same limit, and `opc resume --due` goes by what is saved.
  await run.save();
}

/** The payload does not say what the agent was asked. Its transcript begins with that, and is written a little late. */
async function ticketOfAgent({ transcript_path = "", agent_id }: ToolEvent): Promise<string> {
  const workflows = join(transcript_path.replace(/\.jsonl$/, ""), "subagents", "workflows");
  for (let tries = 0; tries < TRANSCRIPT_TRIES; tries++) {
    for (const workflow of namesIn(workflows)) {
      const transcript = readTextIfPresent(join(workflows, workflow, `agent-${agent_id}.jsonl`));
      const ticket = /\\n *Ticket: ([^\s"\\]+)"/.exec(transcript?.split("\n", 1)[0] ?? "")?.[1];
      if (ticket) return ticket;
    }
    await sleep(POLL_MS);
  }
  return "";
}
