import { isConfirmation } from "#protocol/findings.ts";
import { noStrategist } from "../diagnostics/catalogue/control-flow.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Flow, Project, Step } from "../resolve/model.ts";
import { allSteps, includedFlows, reachedSteps } from "../resolve/walk.ts";

/** Routes for what a strategist confirms, where none is asked. */
export function* checkConfirmationRoutes(project: Project): Iterable<Diagnostic> {
  for (const flow of project.flows.values()) {
    for (const step of allSteps(flow.steps)) {
      if (step.kind === "ask" && step.options) continue;
      const routes = step.routes.filter(({ key }) => isConfirmation(key));
      if (routes.length === 0 || mayAskStrategist(project, flow, step)) continue;
      for (const { key, span } of routes) yield noStrategist(span, { step: step.id, key });
    }
  }
}

function mayAskStrategist(project: Project, flow: Flow, step: Step): boolean {
  const kinds = reachedSteps(project, [step]).map(({ kind }) => kind);
  if (kinds.includes("broken")) return true;
  const callers = [...project.flows.values()].filter((other) => includedFlows(project, other.steps).includes(flow));
  const hasStrategist = [flow, ...callers, ...includedFlows(project, [step])].some(({ strategist }) => strategist);
  return hasStrategist && (kinds.includes("agent") || kinds.includes("check"));
}
