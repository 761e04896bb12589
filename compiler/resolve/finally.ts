/** A `finally` stands in the model as the last step of its list, so that whatever walks the steps finds those in it. */
import { badName } from "../diagnostics/catalogue/names.ts";
import { get, keySpan, type Node } from "../load/node.ts";
import type { FileScope } from "./context.ts";
import type { Step } from "./model.ts";
import { stepsOf } from "./steps.ts";

const ID = "finally";

/** The `steps` of a flow or a step, and then its `finally`. `prefix` is the owner's address, with its `/`. */
export function stepsAndFinallyOf(scope: FileScope, owner: Node, prefix = ""): Step[] {
  const steps = stepsOf(scope, get(owner, "steps"), prefix);
  if (!get(owner, ID)) return steps;
  for (const { span } of steps.filter(({ id }) => id === ID)) {
    const use = "the id of a step in a list that has `finally`";
    scope.context.report(badName(span, { name: ID, use, hint: "Choose another." }));
  }
  const address = prefix + ID;
  const inner = stepsOf(scope, get(owner, ID), `${address}/`);
  const span = keySpan(owner, ID);
  return [...steps, { kind: "finally", id: ID, address, span, tags: [], routes: [], extensions: [], steps: inner }];
}

/** The steps that routes lead through, and the `finally` that follows them however they end. */
export function splitFinally(steps: Step[]): { main: Step[]; last?: Extract<Step, { kind: "finally" }> } {
  const last = steps.at(-1);
  return last?.kind === "finally" ? { main: steps.slice(0, -1), last } : { main: steps };
}
