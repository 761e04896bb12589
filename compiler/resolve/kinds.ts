/** Which kind of step or check a mapping is, and which keys go with that kind. */
import { conflictingKeys, misplacedKey, missingKey } from "../diagnostics/catalogue/shape.ts";
import { either, withArticle } from "../diagnostics/wording.ts";
import { entriesOf, get, keySpan, type Node } from "../load/node.ts";
import type { Context } from "./context.ts";

export interface Family<Kind extends string> {
  noun: string;
  shared: string[];
  keys: Record<Kind, string[]>;
}

export type CheckKind = keyof typeof CHECKS.keys;
export type StepKind = keyof typeof STEPS.keys;

export const CHECKS = {
  noun: "check",
  shared: ["id", "description", "if", "paths", "severity"],
  keys: {
    run: ["env", "stdin", "timeout", "format"],
    scan: ["with"],
    assert: ["message"],
    review: ["prompt", "via"],
    gate: ["with"],
  },
} satisfies Family<string>;

const JUDGING = ["paths", "severity", "warnings", "since", "fix", "on"];

export const STEPS = {
  noun: "step",
  shared: ["id", "description", "if", "phase", "tags", "isolate"],
  keys: {
    agent: ["prompt", "output", "expect", "via", "timeout", "on"],
    run: [...CHECKS.keys.run, "output", ...JUDGING],
    scan: [...CHECKS.keys.scan, ...JUDGING],
    assert: [...CHECKS.keys.assert, ...JUDGING],
    review: [...CHECKS.keys.review, ...JUDGING],
    gate: [...CHECKS.keys.gate, ...JUDGING],
    ask: ["options", "on"],
    flow: ["with", "on"],
    each: ["as", "steps", "result", "concurrency", "max", "on"],
    steps: ["result", "on"],
    parallel: ["on"],
    set: ["on"],
    goto: ["max", "exhausted"],
  },
} satisfies Family<string>;

/** The kinds that the mapping's keys name, in the order written. `steps` beside `each` is no kind of its own. */
export function kindsOf<Kind extends string>({ keys }: Family<Kind>, node: Node): Kind[] {
  const named = entriesOf(node).flatMap(({ key }) => (Object.hasOwn(keys, key.value) ? [key.value as Kind] : []));
  return named.filter((kind) => !named.some((other) => keys[other].includes(kind)));
}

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
    const cure = `Make two ${noun}s of it: start the second with \`- \`.`;
    return context.fault(conflictingKeys(keySpan(node, second), { subject: `A ${noun}`, first: kind, second, cure }));
  }
  for (const { key } of entriesOf(node)) {
    if (key.value === kind || shared.includes(key.value) || keys[kind].includes(key.value)) continue;
    // A key that no kind takes has been reported with the file's shape.
    const takers = all.filter((other) => keys[other].includes(key.value));
    if (takers.length === 0) continue;
    const cure = `Remove it. It goes with ${either(takers.map((taker) => `\`${taker}\``))}.`;
    context.fault(misplacedKey(key.span, { key: key.value, owner: `${withArticle(`\`${kind}\``)} ${noun}`, cure }));
  }
  if (kind === "each" && !get(node, "steps") && !node.flawed) {
    context.fault(missingKey(keySpan(node, kind), { subject: "An `each` step", key: "steps" }));
  }
  return kind;
}
