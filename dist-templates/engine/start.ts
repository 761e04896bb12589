import type { Outcome, Port } from "#protocol/port.ts";
import type { Visit } from "#protocol/trace.ts";
import { runFlow } from "./flows.ts";
import type { Branch, Program } from "./types.ts";
import { newVisit } from "./visit.ts";

export async function runProgram(program: Program, port: Port): Promise<Outcome> {
  const branch: Branch = { deferred: [], failures: new Map(), notes: [], work: [] };
  const visits: Visit[] = [];
  port.watch({
    visits,
    get deferred() {
      return branch.deferred;
    },
  });
  const flow = program.flow();
  const given = { inputs: port.inputs, since: "run" as const };
  const frame = { name: flow.name, ...given, state: {} };
  const place = { address: "", step: "", visit: newVisit("", flow.name, "", "flow"), since: given.since };
  const empty = {
    tickets: new Map(),
    memory: { answers: new Map(), passedItems: new Map(), valueNumbers: new Map() },
    steps: {},
    locals: {},
    routed: [],
    briefing: [],
    approaches: [],
    addedChecks: [],
  };
  const ending = await runFlow({ program, port, frame, branch, ...place, ...empty }, flow, given, visits);
  if (ending.verdict === "pass") return { status: "done", result: ending.fields?.output };
  // Only `abort`, or a `result` that cannot be worked out, ends a flow without a halt. The second has no visit to show it.
  if (ending.verdict === "blocked") visits.at(-1)?.findings.push(...ending.findings);
  return { status: "failed" };
}
