/** The control-flow graph of one list of steps. Types, reachability and call bounds all read it. */
import { type Edge, edgesOf, type RoutedStep } from "#protocol/graph.ts";
import type { Step } from "./model.ts";

export interface Graph {
  /** The edges that leave each step. A verdict that rises or halts has none. */
  edges: Edge[][];
  /** A mistake was reported in a step or a route, so edges may be missing. */
  doubtful: boolean;
}

const graphs = new WeakMap<readonly Step[], Graph>();

export function graphOf(steps: readonly Step[]): Graph {
  const graph = graphs.get(steps) ?? buildGraph(steps);
  graphs.set(steps, graph);
  return graph;
}

function buildGraph(steps: readonly Step[]): Graph {
  const edges = edgesOf(steps.map(routingOf));
  const isBroken = (step: Step): boolean =>
    step.kind === "broken" || (step.kind === "goto" && step.routes.length === 0);
  return { edges, doubtful: steps.some(isBroken) || edges.flat().some(({ route }) => route?.known === false) };
}

function routingOf(step: Step): RoutedStep {
  // A broken step may have meant anything, so it also gets an outcome that no route takes.
  const passing = step.kind === "broken" ? ["pass", "unknown"] : (step.kind === "ask" && step.options) || ["pass"];
  return { id: step.id, conditional: Boolean(step.if), passing, routes: step.routes };
}

/** The positions that a run can come to without a person's help, the two ends of the list included. */
export function reachable({ edges }: Graph): Set<number> {
  const reached = new Set([0]);
  for (const position of reached) {
    for (const edge of edges[position] ?? []) if (edge.after !== "skipped") reached.add(edge.to);
  }
  return reached;
}
