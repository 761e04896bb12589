/** Steps that hold one list of steps: a group, and a call of another flow. */
import type { JsonObject } from "#protocol/json.ts";
import type { Visit } from "#protocol/trace.ts";
import { refreshChange } from "./change-files.ts";
import { asText, blocked, conformed, evaluate, messageOf, runtime } from "./context.ts";
import { runList } from "./list.ts";
import type { Body, Context, Ending, Expression, Flow, Frame, Step, StepOptions } from "./types.ts";
import { clearResults } from "./visit.ts";

export function groupStep(options: StepOptions & Body): Step {
  return { ...options, kind: "steps", run: (at) => runBody(at, options, newBranchOfVisits(at)) };
}

export function flowStep(options: StepOptions & { flow(): Flow; with?: Expression<JsonObject> }): Step {
  const run = async (at: Context): Promise<Ending> => {
    const flow = options.flow();
    const inputs = conformed(flow.inputs, options.with ? evaluate(at, options.with) : {}, `${flow.name}'s inputs`);
    const since = flow.measured ? await runtime(at, { kind: "snapshot", asBase: true }) : at.since;
    return runFlow(at, flow, { inputs, since }, newBranchOfVisits(at));
  };
  return { ...options, kind: "flow", run };
}

export function newBranchOfVisits(at: Context): Visit[] {
  const visits: Visit[] = [];
  at.visit.branches.push(visits);
  return visits;
}

export function runFlow(
  at: Context,
  flow: Flow,
  given: Pick<Frame, "inputs" | "since">,
  visits: Visit[],
): Promise<Ending> {
  const state = conformed(flow.state, {}, "state");
  const frame = { name: flow.name, ...given, state, strategist: flow.strategist ?? at.frame.strategist };
  const inFlow = { ...at, frame, step: "", steps: Object.create(null), locals: {} };
  return flow.services?.(inFlow, (place) => runBody(place, flow, visits)) ?? runBody(inFlow, flow, visits);
}

/** Runs a list whose ids are its own, works out its `result`, and then runs its `finally`. */
export function runBody(outer: Context, body: Body, visits: Visit[]): Promise<Ending> {
  const at: Context = { ...outer, steps: Object.create(outer.steps), change: body.readsChange && { paths: [] } };
  clearResults(at, body.steps);
  return body.finally?.(at, (place) => runToResult(place, body, visits), visits) ?? runToResult(at, body, visits);
}

async function runToResult(at: Context, body: Body, visits: Visit[]): Promise<Ending> {
  const { verdict, findings, reason, security, confirmed } = await runList(at, body.steps, visits);
  const summary = [...new Map(visits.map((visit) => [visit.address, visit.summary])).values()]
    .filter(Boolean)
    .join("\n");
  if (verdict !== "pass") return { verdict, findings, reason, security, confirmed, summary };
  try {
    if (body.result && at.change) await refreshChange(at);
    return { verdict, findings, summary, fields: { output: body.result && evaluate(at, body.result) } };
  } catch (error) {
    return blocked(at, messageOf(error));
  }
}

/** A runbook's `context`: what each of these units gave as its result, or else what its agents said. */
export function reportsOf(steps: Record<string, { output?: unknown; reported?: string }>, units: string[]): string {
  const reports = units.map((unit) => [unit, asText(steps[unit]?.output ?? steps[unit]?.reported ?? "")]);
  return reports.flatMap(([unit, report]) => (report ? [`From "${unit}":\n${report}`] : [])).join("\n\n");
}
