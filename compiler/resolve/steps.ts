/** Lists of steps: their ids, addresses, routes and extensions. */

import { duplicateItem } from "../diagnostics/catalogue/names.ts";
import { misplacedKey } from "../diagnostics/catalogue/shape.ts";
import { get, hasFlaw, itemsOf, keySpan, locatedListOf, locatedOf, type Node, textOf, textsOf } from "../load/node.ts";
import { kindsOf, STEPS, type StepKind } from "../load/step-kinds.ts";
import type { Context, FileScope } from "./context.ts";
import { stepsAndFinallyOf } from "./finally.ts";
import { Ids, withoutRepeats } from "./ids.ts";
import { bareExpression } from "./inserts.ts";
import { checkKind } from "./kinds.ts";
import type { Route, Step } from "./model.ts";
import { type Position, routeOf, routesOf } from "./routes.ts";
import { bodyOf } from "./step-bodies.ts";

interface Named {
  node: Node;
  id: string;
  /** The steps of a `parallel`, which share the ids of the list around it. */
  branches: Named[];
}

/** `prefix` is the address of the enclosing step, with its `/`. */
export function stepsOf(scope: FileScope, list: Node | undefined, prefix = ""): Step[] {
  const named = nameAll(scope.context, list);
  const indexes = new Map(named.map(({ id }, index) => [id, index]));
  return named.map((step, index) => stepOf(scope, step, prefix, { index, indexes }));
}

function nameAll(context: Context, list: Node | undefined): Named[] {
  const ids = new Ids(context, "step");
  const claim = (node: Node): Named => ({
    node,
    id: ids.claim(node) ?? "",
    branches: itemsOf(get(node, "parallel")).map(claim),
  });
  const makeUp = (steps: Named[]): void => {
    for (const [index, step] of steps.entries()) {
      step.id ||= ids.makeUp(`${kindsOf(STEPS, step.node)[0] ?? "step"}-${index + 1}`);
    }
    for (const { branches } of steps) makeUp(branches);
  };
  const named = itemsOf(list).map(claim);
  makeUp(named);
  return named;
}

/** A step inside `parallel` has no position, as it can go nowhere. */
function stepOf(scope: FileScope, { node, id, branches }: Named, prefix: string, position?: Position): Step {
  const { context } = scope;
  const address = prefix + id;
  const tags = textsOf(get(node, "tags"));
  const extensions = context.extensions.filter(({ attach }) => attach.some((tag) => tags.includes(tag)));
  const common = { id, address, span: node.span, phase: textOf(get(node, "phase")), tags, extensions };
  const inner = [
    ...branches.map((branch) => stepOf(scope, branch, `${address}/`)),
    ...stepsAndFinallyOf(scope, node, `${address}/`),
  ];

  const step = context.unlessFaulty((): Step | undefined => {
    // A field whose type has a mistake is broken by itself.
    if (hasFlaw(node, ["steps", "finally", "parallel", "output"])) context.fault();
    const kind = checkKind(context, STEPS, node);
    const condition = bareExpression(context, get(node, "if"));
    if (!kind) return undefined;
    const options = kind === "ask" ? optionsOf(context, get(node, "options")) : undefined;
    const routes = routesOfStep(context, node, kind, position, options);
    const body = bodyOf(scope, kind, node, { id, inner, options });
    const isolate = locatedOf(get(node, "isolate")) as Step["isolate"];
    return body && { ...common, if: condition, routes, isolate, uses: locatedListOf(get(node, "uses")), ...body };
  });
  if (step) return step;
  // Later steps can read a parallel's steps, so those must stay.
  return branches.length > 0
    ? { ...common, routes: [], kind: "parallel", steps: inner }
    : { ...common, routes: [], kind: "broken" };
}

function optionsOf(context: Context, node: Node | undefined): string[] | undefined {
  const options = withoutRepeats(locatedListOf(node), ({ value, span }) =>
    context.report(duplicateItem(span, { item: value, key: "options" })),
  );
  return node && options.map(({ value }) => value);
}

function routesOfStep(context: Context, node: Node, kind: StepKind, position?: Position, options?: string[]): Route[] {
  const key = kind === "goto" ? "goto" : "on";
  if (!get(node, key)) return [];
  if (!position) {
    const hint = "All of them finish first. Put `on` on the `parallel` step itself.";
    return context.fault(misplacedKey(keySpan(node, key), { key, owner: "a step inside `parallel`", hint })) ?? [];
  }
  if (kind !== "goto") return routesOf(context, get(node, key), position, options);
  const route = routeOf(context, node, position, { key, when: ["pass"] });
  return route ? [route] : [];
}
