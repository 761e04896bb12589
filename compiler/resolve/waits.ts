/** The steps `wait` and `until`. */
import { duration } from "#system/amounts.ts";
import { emptyVar } from "../diagnostics/catalogue/inserts.ts";
import { everyTooLong } from "../diagnostics/catalogue/shape.ts";
import { get, type Node } from "../load/node.ts";
import { commandOf, DEFAULT_TIMEOUT_MS } from "./commands.ts";
import { durationOf } from "./constants.ts";
import type { FileScope } from "./context.ts";
import type { Until } from "./model.ts";
import { fieldsOf } from "./types.ts";

const DEFAULT_EVERY_MS = 30_000;
const DEFAULT_UNTIL_MS = 3_600_000;
/** Without `every`, a short `timeout` still gets this many tries. */
const FEWEST_POLLS = 10;

export function untilOf({ context, item }: FileScope, node: Node, id: string): Until | undefined {
  const output = get(node, "output") && fieldsOf(context, get(node, "output"));
  const every = get(node, "every");
  const timeout = get(node, "timeout");
  const givenEveryMs = durationOf(context, every);
  const command = commandOf(context, node, "until");
  if (!command) return undefined;
  if ("variable" in command) {
    const lack = `the step "${id}" of the flow "${item.name}" has no command`;
    return context.fault(emptyVar(command.span, { name: command.variable, lack }));
  }
  const forMs = timeout ? durationOf(context, timeout) : DEFAULT_UNTIL_MS;
  if (forMs === undefined) return context.fault();
  const everyMs = givenEveryMs ?? Math.min(DEFAULT_EVERY_MS, Math.ceil(forMs / FEWEST_POLLS));
  if (every && everyMs > forMs) {
    context.report(everyTooLong(every.span, { every: duration(everyMs), timeout: duration(forMs), given: !!timeout }));
  }
  // `timeout` is for the whole wait. One try has the time that any command has.
  const oneTry = { ...command, timeoutMs: DEFAULT_TIMEOUT_MS, timeoutVar: undefined };
  return { kind: "until", command: oneTry, poll: { everyMs, forMs }, output };
}
