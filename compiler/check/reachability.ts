import { ABORT } from "#protocol/graph.ts";
import { noWayToFinish, unreachableStep } from "../diagnostics/catalogue/control-flow.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { splitFinally } from "../resolve/finally.ts";
import { graphOf, reachable } from "../resolve/graph.ts";
import type { Project, Step } from "../resolve/model.ts";

export function* checkReachability({ flows }: Project): Iterable<Diagnostic> {
  for (const flow of flows.values()) yield* checkList(flow.steps, `The flow "${flow.name}"`, false);
}

/** `caught` says that an enclosing step routes a verdict that rises, which is then a way out too. */
function* checkList(all: Step[], list: string, caught: boolean): Iterable<Diagnostic> {
  for (const step of all) yield* checkInside(step, caught);
  const steps = splitFinally(all).main;
  const graph = graphOf(steps);
  if (graph.doubtful) return;

  const reached = reachable(graph);
  const firstsLost = steps.flatMap((step, position) => {
    const before = steps[position - 1];
    const isFirst = before && reached.has(position - 1) && !reached.has(position);
    return isFirst ? unreachableStep(step.span, { step: step.id, before: before.id }) : [];
  });
  const last = steps.findLast((_, position) => reached.has(position));
  if (firstsLost.length > 0) yield* firstsLost;
  else if (last && !caught && !reached.has(steps.length) && !reached.has(ABORT)) {
    yield noWayToFinish(last.span, { list, step: last.id });
  }
}

function* checkInside(step: Step, caughtOutside: boolean): Iterable<Diagnostic> {
  const caught = caughtOutside || step.routes.some((route) => !route.when.includes("pass"));
  if (step.kind === "parallel") for (const inner of step.steps) yield* checkInside(inner, caught);
  else if ("steps" in step) yield* checkList(step.steps, `Step "${step.id}"`, caught);
}
