import type { Node } from "../load/node.ts";
import type { Context } from "./context.ts";
import { bareExpression } from "./inserts.ts";
import type { Value } from "./model.ts";
import { optionalValue } from "./values.ts";

/** A YAML list, or an expression with or without `${{ }}`. */
export function listOf(context: Context, node: Node | undefined): Value | undefined {
  if (node?.kind === "list") return optionalValue(context, node);
  const expression = bareExpression(context, node);
  return expression && { kind: "expression", span: expression.span, expression };
}
