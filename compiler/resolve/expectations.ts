import { get, itemsOf, type Node } from "../load/node.ts";
import type { Context } from "./context.ts";
import { bareExpression } from "./inserts.ts";
import type { Expectation } from "./model.ts";
import { textValue } from "./values.ts";

/** The `expect` of an agent step or a review. */
export function expectationsOf(context: Context, list: Node | undefined): Expectation[] {
  return itemsOf(list).flatMap((node) => {
    const that = bareExpression(context, get(node, "that"));
    const message = textValue(context, get(node, "message"));
    if (!that) return [];
    return {
      that,
      message: message ?? { kind: "constant", span: that.span, value: `This must be true: ${that.source}` },
    };
  });
}
