import { conflictingKeys, misplacedKey, missingKey } from "../diagnostics/catalogue/shape.ts";
import { either, withArticle } from "../diagnostics/wording.ts";
import { entriesOf, get, keySpan, type Node } from "../load/node.ts";
import { type Family, kindsOf } from "../load/step-kinds.ts";
import type { Context } from "./context.ts";

/** The one kind that a mapping is. Anything else is a fault, and so is a key of another kind. */
export function checkKind<Kind extends string>(context: Context, family: Family<Kind>, node: Node): Kind | undefined {
  const { noun, shared, keys } = family;
  const all = Object.keys(keys) as Kind[];
  const [kind, second] = kindsOf(family, node);
  if (kind === undefined) {
    const told = node.kind !== "map" || node.flawed;
    return context.fault(told ? undefined : missingKey(node.span, { subject: `This ${noun}`, key: all }));
  }
  if (second !== undefined) {
    const hint = `Make two ${noun}s of it: start the second with \`- \`.`;
    return context.fault(conflictingKeys(keySpan(node, second), { subject: `A ${noun}`, first: kind, second, hint }));
  }
  for (const { key } of entriesOf(node)) {
    if (key.value === kind || shared.includes(key.value) || keys[kind].includes(key.value)) continue;
    // A key that no kind takes has been reported with the file's shape.
    const takers = all.filter((other) => keys[other].includes(key.value));
    if (takers.length === 0) continue;
    const hint = `Remove it. It goes with ${either(takers.map((taker) => `\`${taker}\``))}.`;
    context.fault(misplacedKey(key.span, { key: key.value, owner: `${withArticle(`\`${kind}\``)} ${noun}`, hint }));
  }
  if (kind === "each" && !get(node, "steps") && !node.flawed) {
    context.fault(missingKey(keySpan(node, kind), { subject: "An `each` step", key: "steps" }));
  }
  return kind;
}
