/** Where a run can go from each step of one list. The compiler's checks, drawings and route coverage all read this. */
import { HALT, isConfirmation } from "./findings.ts";
import { DEFAULT_ROUTE_MAX } from "./limits.ts";
import type { OutlineStep } from "./manifest.ts";

/** Where an edge leads when the list ends as failed. The list's length is where it ends as passed. */
export const ABORT = -1;

interface Target {
  /** A step id of the same list, `next`, `end` or `abort`. */
  to: string;
  max?: number;
}

/** What routing needs to know of a step. */
export interface RoutedStep {
  id: string;
  /** It has an `if`. */
  conditional: boolean;
  /** It is the list's `finally`, which stands last. */
  isFinally?: boolean;
  /** The outcomes that count as passing: `pass`, or a question's options. */
  passing: readonly string[];
  routes: readonly (Target & { key: string; when: readonly string[]; exhausted?: Target })[];
}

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
  /** The route that the author wrote. `known` is false where its target names no step. */
  route?: { key: string; exhausted: boolean; target: string; known: boolean };
  /** On the plain way on: the passing outcomes that have no route. */
  unrouted?: string[];
}

/** The edges that leave each step. A verdict that rises or halts has none. */
export function edgesOf(steps: readonly RoutedStep[]): Edge[][] {
  const positions = new Map(steps.map((step, index) => [step.id, index]));
  positions.set("end", steps.length - (steps.at(-1)?.isFinally ? 1 : 0)).set("abort", ABORT);

  return steps.map((step, from) => {
    const edges: Edge[] = [];
    const follow = (key: string, target: Target, after: Edge["after"], exhausted: boolean): void => {
      const to = positions.get(target.to) ?? from + 1;
      const route = { key, exhausted, target: target.to, known: target.to === "next" || positions.has(target.to) };
      const backward = to !== ABORT && to <= from;
      edges.push({ from, to, after, route, ...(backward && { max: target.max ?? DEFAULT_ROUTE_MAX }) });
    };

    if (step.conditional) edges.push({ from, to: from + 1, after: "unrun" });
    for (const route of step.routes) {
      const passes = route.when.every((outcome) => step.passing.includes(outcome));
      const mayBeBlocked = route.when.some((outcome) => ["blocked", HALT].includes(outcome) || isConfirmation(outcome));
      const after = passes ? "passed" : mayBeBlocked ? "blocked" : "failed";
      follow(route.key, route, after, false);
      if (route.exhausted) follow(route.key, route.exhausted, after, true);
    }
    const routed = step.routes.flatMap((route) => route.when);
    const unrouted = step.passing.filter((outcome) => !routed.includes(outcome));
    if (unrouted.length > 0) edges.push({ from, to: from + 1, after: "passed", unrouted });
    else if (!routed.includes("pass")) edges.push({ from, to: from + 1, after: "skipped" });
    return edges;
  });
}

/** The same edges, for the steps of a built workflow's outline. */
export function outlineEdges(steps: readonly OutlineStep[]): Edge[][] {
  return edgesOf(
    steps.map(({ id, kind, condition, options, routes }) => ({
      id,
      isFinally: kind === "finally",
      conditional: Boolean(condition),
      passing: options ?? ["pass"],
      routes: routes.map(({ key, to, max, exhausted }) => ({
        key,
        to,
        max,
        when: [key === "goto" && !options ? "pass" : key],
        exhausted: exhausted === undefined ? undefined : { to: exhausted },
      })),
    })),
  );
}
