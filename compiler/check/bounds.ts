/**
 * How many agent calls a flow can make. `most` holds for any run up to its end or its first halt, however its questions
 * are answered. `fewest` holds for any run that ends as done without a halt.
 */

import { isConfirmation } from "#protocol/findings.ts";
import { MAX_ATTEMPTS, MAX_CONSULTATIONS } from "#protocol/limits.ts";
import type { CallBounds } from "#protocol/manifest.ts";
import { splitFinally } from "../resolve/finally.ts";
import { type Graph, graphOf } from "../resolve/graph.ts";
import type { Check, Flow, GateBody, Project, Reviewers, Step, Value } from "../resolve/model.ts";
import { checksOfStep, gateOfCheck, readRoles } from "../resolve/walk.ts";

/** What the steps around a step mean for its strategist. */
interface Surroundings {
  strategist: boolean;
  blockedIsRouted: boolean;
  /** A route waits for what the strategist confirms, so it is asked even about a verdict that has a route. */
  confirmationIsRouted?: boolean;
}

const NONE: CallBounds = { fewest: 0, most: 0 };

export function callBounds(project: Project, flow: Flow): CallBounds {
  return new Counter(project).flow(flow, { strategist: false, blockedIsRouted: false });
}

class Counter {
  readonly #project: Project;
  /** Without these, flows and gates that each include the next one twice would take exponential time. */
  readonly #flows = new Map<Flow, Map<string, CallBounds>>();
  readonly #gates = new Map<GateBody, CallBounds>();

  constructor(project: Project) {
    this.#project = project;
  }

  flow(flow: Flow, outer: Surroundings): CallBounds {
    const around = { ...outer, strategist: outer.strategist || flow.strategist !== undefined };
    const known = this.#flows.get(flow) ?? new Map<string, CallBounds>();
    const key = `${around.strategist} ${around.blockedIsRouted} ${around.confirmationIsRouted}`;
    this.#flows.set(flow, known);
    const bounds = known.get(key) ?? this.#list(flow.steps, around);
    known.set(key, bounds);
    return bounds;
  }

  #list(steps: Step[], around: Surroundings): CallBounds {
    const { main, last } = splitFinally(steps);
    if (last) return sum([this.#list(main, around), this.#list(last.steps, around)]);
    const costs = steps.map((step) => this.#step(step, around));
    const graph = graphOf(steps);
    const most = costs.map((cost) => cost.most);
    return {
      fewest: saturated(cheapestPath(graph, costs, steps.map(asksBeforeFailing))),
      most: saturated(Math.min(mostByLaps(graph, most), mostByVisits(graph, most))),
    };
  }

  /** One visit; `fewest` is that of a visit that passes. */
  #step(step: Step, outer: Surroundings): CallBounds {
    const routesBlocked = step.routes.some((route) => route.when.includes("blocked"));
    const confirmationIsRouted = outer.confirmationIsRouted || step.routes.some(({ key }) => isConfirmation(key));
    const around = { ...outer, blockedIsRouted: outer.blockedIsRouted || routesBlocked, confirmationIsRouted };
    const afterBlocks = around.strategist && (confirmationIsRouted || !around.blockedIsRouted) ? MAX_CONSULTATIONS : 0;
    switch (step.kind) {
      case "agent":
        return { fewest: 1, most: (1 + 2 * afterBlocks) * MAX_ATTEMPTS };
      case "check": {
        const added = step.extensions.flatMap((extension) => extension.checks).map((check) => this.#check(check));
        const own = this.#check(step.check);
        const judging = own.most + sum(added).most;
        const consultations = step.fix && around.strategist ? MAX_CONSULTATIONS : afterBlocks;
        // Each new approach can bring one more fix and one more judging.
        const fixes = step.fix ? step.fix.max + (step.fix.first ? 1 : 0) + consultations : 0;
        const judgings = 1 + (step.fix?.max ?? 0) + consultations;
        return { fewest: own.fewest, most: judgings * judging + (fixes + consultations) * MAX_ATTEMPTS };
      }
      case "flow": {
        const flow = this.#project.flows.get(step.flow.value);
        return flow ? this.flow(flow, around) : NONE;
      }
      case "steps":
        return this.#list(step.steps, around);
      case "each": {
        const item = this.#list(step.steps, around);
        return { fewest: item.fewest * (lengthOf(step.list) ?? 0), most: item.most * mostItems(step) };
      }
      case "parallel":
        return sum(step.steps.map((inner) => perhaps(this.#step(inner, around), inner.if !== undefined)));
      default:
        return NONE;
    }
  }

  /** One round of its checks. */
  #check(check: Check): CallBounds {
    const optional = check.if !== undefined || check.paths !== undefined;
    if (check.kind === "review") {
      const { fewest, most } = this.#reviewers(check.reviewers);
      return perhaps({ fewest, most: most * MAX_ATTEMPTS }, optional);
    }
    const gate = gateOfCheck(this.#project, check);
    if (!gate) return NONE;
    const bounds = this.#gates.get(gate) ?? sum(gate.checks.map((inner) => this.#check(inner)));
    this.#gates.set(gate, bounds);
    return perhaps(bounds, optional);
  }

  #reviewers(reviewers: Reviewers): CallBounds {
    if (reviewers.kind === "one") return { fewest: 1, most: 1 };
    const { settings } = this.#project;
    const named = [...(reviewers.kind === "list" ? reviewers.roles : []), ...settings.mandatory];
    // A list that turns out empty blocks the check.
    const fewest = Math.max(1, new Set(named.map((role) => role.value)).size);
    return { fewest, most: reviewers.kind === "list" ? fewest : readRoles(this.#project).length };
  }
}

/** Whether all of a step's reviewers have been called by the time it takes a route for `fail` or `iterate`. */
function asksBeforeFailing(step: Step): boolean {
  if (step.kind !== "check") return false;
  // Only a critical finding of another check keeps reviews from starting.
  const onlyReviews = step.check.kind === "review" && checksOfStep(step).length === 1;
  return onlyReviews || !step.routes.some((route) => route.when.includes("fail"));
}

/** Any other step that does not pass counts as free, since it may have ended before it asked anyone. */
function cheapestPath({ edges }: Graph, costs: CallBounds[], paysToFail: boolean[]): number {
  const best = new Map([[0, 0]]);
  const waiting = new Set([0]);
  for (const from of waiting) {
    waiting.delete(from);
    for (const { to, after } of edges[from] ?? []) {
      const paid = after === "passed" || (after === "failed" && paysToFail[from]);
      const calls = (best.get(from) ?? 0) + (paid ? (costs[from]?.fewest ?? 0) : 0);
      if (after === "skipped" || calls >= (best.get(to) ?? Infinity)) continue;
      best.set(to, calls);
      waiting.add(to);
    }
  }
  return best.get(edges.length) ?? 0;
}

/** The most expensive forward path, plus the steps that each backward route repeats, as often as it can be taken. */
function mostByLaps({ edges }: Graph, costs: number[]): number {
  const before = costs.map(() => 0);
  let dearest = 0;
  let laps = 0;
  for (const [from, leaving] of edges.entries()) {
    const spent = (before[from] ?? 0) + (costs[from] ?? 0);
    dearest = Math.max(dearest, spent);
    for (const { to, max, after } of leaving) {
      if (max !== undefined) laps += max * Math.max(0, spent - (before[to] ?? 0));
      else if (to > from && after !== "skipped") before[to] = Math.max(before[to] ?? 0, spent);
    }
  }
  return dearest + laps;
}

/** Each step once, and once more for every time that a backward route crosses it. */
function mostByVisits({ edges }: Graph, costs: number[]): number {
  let total = 0;
  const before = [0, ...costs.map((cost) => (total += cost))];
  for (const { from, to, max = 0 } of edges.flat()) total += max * ((before[from + 1] ?? 0) - (before[to] ?? 0));
  return total;
}

export function mostItems({ list, max }: { list: Value; max: number }): number {
  return Math.min(lengthOf(list) ?? max, max);
}

function lengthOf(list: Value): number | undefined {
  if (list.kind === "list") return list.items.length;
  return list.kind === "constant" && Array.isArray(list.value) ? list.value.length : undefined;
}

function sum(parts: CallBounds[]): CallBounds {
  const add = (key: keyof CallBounds): number => saturated(parts.reduce((total, part) => total + part[key], 0));
  return { fewest: add("fewest"), most: add("most") };
}

function perhaps(bounds: CallBounds, optional: boolean): CallBounds {
  return optional ? { ...bounds, fewest: 0 } : bounds;
}

/** Nested loops multiply, and the manifest needs a number that JSON can hold. */
function saturated(calls: number): number {
  return Math.min(calls, Number.MAX_SAFE_INTEGER);
}
