/** The control-flow graph of one list of steps. Types, reachability and call bounds all read it. */
import { DEFAULT_ROUTE_MAX } from "#protocol/limits.ts";
import type { Route, Step, Target } from "./model.ts";

/** Where an edge leads when the list ends as failed. The list's length is where it ends as passed. */
export const ABORT = -1;

export interface Edge {
  /** Positions in the list. */
  from: number;
  to: number;
  /**
   * How the step was left: `unrun` by a false `if`, `passed`, `failed` (or `iterate`), `blocked`, or `skipped` by a
   * person. Only a question whose options all have routes needs that edge; elsewhere a skip goes where a pass would.
   */
  after: "unrun" | "passed" | "failed" | "blocked" | "skipped";
  /** Present exactly on a backward edge: how often it can be taken per entry into the list. */
  max?: number;
}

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
  const positions = new Map(steps.map((step, index) => [step.id, index]));
  let doubtful = steps.some((step) => step.kind === "broken" || (step.kind === "goto" && step.routes.length === 0));

  const edges = steps.map((step, from) => {
    const found: Edge[] = [];
    const follow = (target: Pick<Target, "to" | "max">, after: Edge["after"]): void => {
      const named = target.to === "end" ? steps.length : target.to === "abort" ? ABORT : positions.get(target.to);
      if (named === undefined && target.to !== "next") doubtful = true;
      const to = named ?? from + 1;
      const backward = to !== ABORT && to <= from;
      found.push({ from, to, after, ...(backward && { max: target.max ?? DEFAULT_ROUTE_MAX }) });
    };

    if (step.if) follow({ to: "next" }, "unrun");
    for (const route of step.routes) {
      const after = isPassing(step, route) ? "passed" : route.when.includes("blocked") ? "blocked" : "failed";
      follow(route, after);
      if (route.exhausted) follow(route.exhausted, after);
    }
    const routed = step.routes.flatMap((route) => route.when);
    const fallsThrough = step.kind === "broken" || passingOutcomes(step).some((outcome) => !routed.includes(outcome));
    if (fallsThrough) follow({ to: "next" }, "passed");
    else if (!routed.includes("pass")) follow({ to: "next" }, "skipped");
    return found;
  });
  return { edges, doubtful };
}

function passingOutcomes(step: Step): string[] {
  return (step.kind === "ask" && step.options) || ["pass"];
}

function isPassing(step: Step, route: Route): boolean {
  return route.when.every((outcome) => passingOutcomes(step).includes(outcome));
}

/** The positions that a run can come to without a person's help, the two ends of the list included. */
export function reachable({ edges }: Graph): Set<number> {
  const reached = new Set([0]);
  for (const position of reached) {
    for (const edge of edges[position] ?? []) if (edge.after !== "skipped") reached.add(edge.to);
  }
  return reached;
}
