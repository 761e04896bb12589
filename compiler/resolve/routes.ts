import { CONFIRMATIONS, HALT, VERDICTS } from "#protocol/findings.ts";
import { DEFAULT_ROUTE_MAX } from "#protocol/limits.ts";
import { forwardLimit, unknownRoute, unknownTarget } from "../diagnostics/catalogue/names.ts";
import { entriesOf, get, isTrue, keySpan, locatedOf, type Node, numberOf } from "../load/node.ts";
import type { Context } from "./context.ts";
import { ROUTE_WORDS } from "./ids.ts";
import type { Route, Target } from "./model.ts";

/** Where a step stands among those that its routes can reach. */
export interface Position {
  index: number;
  /** The index of each step of the list, by id. */
  indexes: ReadonlyMap<string, number>;
}

/** The routes of `on`. With `options`, they are keyed by those and not by verdict. */
export function routesOf(context: Context, on: Node | undefined, position: Position, options?: string[]): Route[] {
  const known: readonly string[] = options ?? [...VERDICTS, ...CONFIRMATIONS, HALT];
  return entriesOf(on).flatMap(({ key: { value: key, span }, value }) => {
    if (!known.includes(key)) {
      if (!key.startsWith("x-")) context.fault(unknownRoute(span, { name: key, known, byOption: Boolean(options) }));
      return [];
    }
    const when = !options && key === "fail" && !get(on, "iterate") ? ["fail", "iterate"] : [key];
    const defer = isTrue(get(value, "defer")) || undefined;
    return routeOf(context, value, position, { key, when, defer }) ?? [];
  });
}

/** `node` is a target, or a mapping with `goto`, as a `goto` step is. */
export function routeOf(
  context: Context,
  node: Node,
  position: Position,
  taken: Pick<Route, "key" | "when" | "defer">,
): Route | undefined {
  const target = targetOf(context, get(node, "goto") ?? node, position);
  if (!target) return context.fault();
  const exhausted = targetOf(context, get(node, "exhausted"), position);
  if (target.max !== undefined)
    return { ...taken, ...target, max: numberOf(get(node, "max")) ?? target.max, exhausted };

  const limit = ["max", "exhausted"].find((key) => get(node, key));
  if (limit && isKnown(target.to, position)) {
    context.fault(forwardLimit(keySpan(node, limit), { key: limit, to: target.to }));
  }
  return { ...taken, ...target };
}

function isKnown(to: string, { indexes }: Position): boolean {
  return indexes.has(to) || ROUTE_WORDS.includes(to);
}

function targetOf(context: Context, node: Node | undefined, position: Position): Target | undefined {
  const given = locatedOf(node);
  if (!given) return undefined;
  const { value: to, span } = given;
  const { index, indexes } = position;
  if (!isKnown(to, position)) {
    context.report(unknownTarget(span, { name: to, known: [...ROUTE_WORDS, ...indexes.keys()] }));
  }
  const backward = !ROUTE_WORDS.includes(to) && (indexes.get(to) ?? Number.POSITIVE_INFINITY) <= index;
  return backward ? { to, span, max: DEFAULT_ROUTE_MAX } : { to, span };
}
