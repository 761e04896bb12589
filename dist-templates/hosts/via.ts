import type { HostId } from "#protocol/hosts.ts";
import type { AgentCaller } from "#runtime/runs/agents.ts";
import type { Run } from "#runtime/runs/run.ts";
import type { Roster } from "./roster.ts";

/** For a run whose agents are a chat's: calls only the other hosts that a `via` names, and leaves the rest to `own`. */
export function viaCaller(run: Run, own: HostId): AgentCaller {
  let roster: Roster | undefined;
  return {
    takes: ({ via = [], ticket }) => via.some((host) => host !== own) && !run.progress.fellBack.has(ticket),
    async connect() {
      const { Roster } = await import("./roster.ts");
      const hosts = roster ?? new Roster({ root: run.root, workflow: run.workflow });
      roster = hosts;
      return (effect, context) => hosts.elsewhere(own, effect, context);
    },
  };
}
