import { outlineEdges } from "#protocol/graph.ts";
import type { Outline, OutlineStep } from "#protocol/manifest.ts";
import { allVisits, type Trace } from "#protocol/trace.ts";

export interface RouteName {
  flow: string;
  step: string;
  /** A key of `on`, or `goto`; with `.exhausted` for the way on once a backward route is used up. */
  route: string;
  to: string;
}

const routeKey = (key: string, exhausted: boolean): string => (exhausted ? `${key}.exhausted` : key);

/** Which of the routes of some flows the runs of scenarios took. A sub-flow's count wherever it is called from. */
export class RouteCoverage {
  readonly #routes = new Map<string, RouteName>();
  readonly #taken = new Set<string>();

  addFlows(flows: Outline["flows"]): void {
    for (const steps of Object.values(flows)) this.#addList(steps);
  }

  addRun({ visits }: Trace): void {
    for (const { flow, step, route } of allVisits(visits)) {
      if (route) this.#taken.add(JSON.stringify([flow, step, routeKey(route.key, route.exhausted)]));
    }
  }

  get total(): number {
    return this.#routes.size;
  }

  untaken(): RouteName[] {
    return [...this.#routes].filter(([key]) => !this.#taken.has(key)).map(([, route]) => route);
  }

  #addList(steps: readonly OutlineStep[]): void {
    const edges = outlineEdges(steps);
    for (const [position, { flow, step, steps: inner }] of steps.entries()) {
      for (const { route } of edges[position] ?? []) {
        if (!route) continue;
        const key = routeKey(route.key, route.exhausted);
        this.#routes.set(JSON.stringify([flow, step, key]), { flow, step, route: key, to: route.target });
      }
      if (inner) this.#addList(inner);
    }
  }
}
