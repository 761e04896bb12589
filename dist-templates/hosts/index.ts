import type { HostId } from "#protocol/hosts.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import { OpcError } from "#system/errors.ts";
import { Roster, type RosterOptions } from "./roster.ts";

/** Picks `host`, or else the first of the workflow's hosts that can be used. Throws when there is none. */
export async function headlessAgents(
  options: RosterOptions & { host?: HostId },
): Promise<{ host: HostId; agents: Agents }> {
  const roster = new Roster(options);
  const obstacles: string[] = [];
  for (const host of options.host ? [options.host] : options.workflow.hosts) {
    const reason = await roster.obstacle(host);
    if (!reason) return { host, agents: agentsOn(host, roster) };
    obstacles.push(reason);
  }
  const lines =
    obstacles.length === 1 ? obstacles : ["No agent CLI can be used:", ...obstacles.map((text) => `  ${text}`)];
  const scripted = "To try a flow with scripted agents, add --scenario FILE.";
  throw new OpcError("no-host", [...lines, scripted].join("\n"));
}

function agentsOn(host: HostId, roster: Roster): Agents {
  return async (effect, context) => {
    const other = await roster.elsewhere(host, effect, context);
    const { answer, call, outage } = "answer" in other ? other : await roster.call(host, effect, context);
    const { notices: own, ...facts } = call;
    const notices = "notices" in other ? [...other.notices, ...own] : own;
    return { answer, outage, call: notices.length > 0 ? { ...facts, notices } : facts };
  };
}
