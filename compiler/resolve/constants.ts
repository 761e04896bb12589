/** Values that are fixed at build time, in which only vars can be inserted. */
import { HOST_IDS, type HostId } from "#protocol/hosts.ts";
import { emptyVar, runTimeValue, unknownVar, varNotText } from "../diagnostics/catalogue/inserts.ts";
import { badDuration, emptyValue, unknownValue } from "../diagnostics/catalogue/shape.ts";
import type { Located } from "../diagnostics/diagnostic.ts";
import { itemsOf, type Node, type ScalarNode, scalarOf, textOf } from "../load/node.ts";
import type { ItemKind } from "../load/source-root.ts";
import type { Context } from "./context.ts";
import { onlyExpression, type Part, splitInserts } from "./inserts.ts";
import type { Expression } from "./model.ts";

const VAR_PATH = /^vars(?:\.[\p{L}\p{N}_$-]+|\[(?:'[^']*'|"[^"]*")\])+$/u;
export const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
/** Timers overflow a little past this. */
const MAX_DURATION_MS = 24 * 86_400_000;

/** `a.b` for `vars.a.b` or `vars['a'].b`. Undefined for any other expression. */
function varPathOf({ source }: Expression): string[] | undefined {
  if (!VAR_PATH.test(source)) return undefined;
  return [...source.matchAll(/\.([^.[]+)|\['([^']*)'\]|\["([^"]*)"\]/g)].map(
    (found) => found[1] ?? found[2] ?? found[3] ?? "",
  );
}

export function isVar(expression: Expression): boolean {
  return varPathOf(expression) !== undefined;
}

/** The name of the first var among these parts. */
export function firstVar(parts: readonly Part[]): string | undefined {
  return parts.flatMap((part) => (typeof part === "string" ? [] : (varPathOf(part)?.join(".") ?? [])))[0];
}

/** The same, for one value or a list of them. */
export function firstVarIn(context: Context, node: Node): string | undefined {
  return firstVar(itemsOf(node).flatMap((item) => (item.kind === "scalar" ? splitInserts(context, item) : [])));
}

function lookUp(context: Context, expression: Expression): Node | undefined {
  const path = varPathOf(expression);
  if (!path) return context.fault(runTimeValue(expression.span, expression));
  let members = context.vars;
  let node: Node | undefined;
  for (const [index, key] of path.entries()) {
    node = members.get(key);
    if (!node) {
      const params = { name: path.slice(0, index + 1).join("."), known: [...members.keys()] };
      return context.fault(context.incomplete ? undefined : unknownVar(expression.span, params));
    }
    if (node.kind === "broken") return context.fault();
    members = new Map(node.kind === "map" ? [...node.entries].map(([name, { value }]) => [name, value]) : []);
  }
  return node;
}

function textOfVar(context: Context, expression: Expression, node: Node | undefined): string {
  if (node?.kind === "list" || node?.kind === "map") {
    const given = node.kind === "list" ? "a list" : "a mapping";
    context.fault(varNotText(expression.span, { name: firstVar([expression]) ?? "", given }));
  }
  return textOf(node) ?? "";
}

export function insertVars(context: Context, parts: readonly Part[]): string {
  return parts
    .map((part) => (typeof part === "string" ? part : textOfVar(context, part, lookUp(context, part))))
    .join("");
}

export function constantText(context: Context, node: ScalarNode): string {
  return insertVars(context, splitInserts(context, node));
}

/** The var's own node where the text is exactly one var, so that it keeps its type. */
export function throughVar(context: Context, node: Node): Node {
  const only = node.kind === "scalar" ? onlyExpression(splitInserts(context, node)) : undefined;
  return only ? (lookUp(context, only) ?? { kind: "broken", span: node.span }) : node;
}

/** One value or a list. A var that is a list gives its items, and an empty one gives none. */
export function constantList(context: Context, node: Node | undefined): Located<string>[] {
  return itemsOf(node).flatMap((item) => {
    const scalar = scalarOf(item);
    if (!scalar) return [];
    const parts = splitInserts(context, scalar);
    const only = onlyExpression(parts);
    if (!only) return [{ value: insertVars(context, parts), span: item.span }];
    const texts = itemsOf(lookUp(context, only)).map((member) => textOfVar(context, only, member));
    return texts.filter((text) => text !== "").map((value) => ({ value, span: item.span }));
  });
}

/** The name of a role, gate or flow, which is thereby added to the build. */
export function reference(context: Context, kind: ItemKind, node: Node | undefined): Located<string> | undefined {
  const scalar = scalarOf(node);
  if (!scalar) return context.fault();
  const parts = context.unlessFaulty(() => splitInserts(context, scalar));
  const value = parts && context.unlessFaulty(() => insertVars(context, parts).trim());
  if (!parts || value === undefined) return context.fault();
  const { span } = scalar;
  if (value === "") {
    const name = firstVar(parts);
    const lack = `no ${kind} is named here`;
    return context.fault(name ? emptyVar(span, { name, lack }) : emptyValue(span, { subject: `The ${kind}'s name` }));
  }
  context.need(kind, { value, span });
  return { value, span };
}

export function viaOf(context: Context, node: Node | undefined): HostId[] | undefined {
  const hosts = constantList(context, node).flatMap(({ value, span }) => {
    const host = HOST_IDS.find((id) => id === value);
    if (!host) context.report(unknownValue(span, { subject: "`via`", given: value, known: HOST_IDS }));
    return host ?? [];
  });
  return hosts.length > 0 ? [...new Set(hosts)] : undefined;
}

/** In milliseconds. */
export function durationOf(context: Context, node: Node | undefined): number | undefined {
  const scalar = scalarOf(node);
  const written = scalar && context.unlessFaulty(() => constantText(context, scalar));
  if (!scalar || written === undefined) return undefined;
  let total = 0;
  const rest = written.replace(/(\d{1,12}(?:\.\d{1,6})?) ?(ms|s|m|h|d) ?/gy, (_, amount: string, unit: string) => {
    total += Math.round(Number(amount) * (UNIT_MS[unit] ?? 0));
    return "";
  });
  if (rest === "" && total >= 1 && total <= MAX_DURATION_MS) return total;
  return void context.report(badDuration(scalar.span, { written }));
}
