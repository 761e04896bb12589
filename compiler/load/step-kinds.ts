/** The kinds of step and of check, and the keys that go with each. */
import { entriesOf, type Node } from "./node.ts";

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
    run: ["env", "stdin", "cwd", "timeout", "format", "retry", "reuse", "message"],
    scan: ["with"],
    assert: ["message"],
    findings: [] as string[],
    review: ["prompt", "output", "expect", "via", "model", "effort"],
    gate: ["with"],
  },
} satisfies Family<string>;

const JUDGING = ["paths", "severity", "warnings", "since", "fix", "on"];

export const STEPS = {
  noun: "step",
  shared: ["id", "description", "if", "phase", "tags", "isolate", "uses"],
  keys: {
    agent: ["prompt", "output", "expect", "via", "model", "effort", "timeout", "on"],
    run: [...CHECKS.keys.run, "output", "idempotent", ...JUDGING],
    scan: [...CHECKS.keys.scan, ...JUDGING],
    assert: [...CHECKS.keys.assert, ...JUDGING],
    findings: [...JUDGING],
    review: [...CHECKS.keys.review, ...JUDGING],
    gate: [...CHECKS.keys.gate, ...JUDGING],
    ask: ["options", "output", "on"],
    flow: ["with", "on"],
    each: ["as", "steps", "result", "concurrency", "max", "fail-fast", "key", "on"],
    steps: ["finally", "result", "on"],
    parallel: ["on"],
    set: ["on"],
    wait: ["on"],
    until: ["every", "timeout", "env", "stdin", "cwd", "output", "message", "on"],
    goto: ["max", "exhausted"],
  },
} satisfies Family<string>;

/** The kinds that the mapping's keys name, in the order written. `steps` beside `each` is no kind of its own. */
export function kindsOf<Kind extends string>({ keys }: Family<Kind>, node: Node): Kind[] {
  const named = entriesOf(node).flatMap(({ key }) => (Object.hasOwn(keys, key.value) ? [key.value as Kind] : []));
  return named.filter((kind) => !named.some((other) => keys[other].includes(kind)));
}

/** The keys that a mapping may have, once it is clear which kind it is. */
export function keysOfKind<Kind extends string>(family: Family<Kind>, node: Node): string[] | undefined {
  const [kind] = kindsOf(family, node);
  return kind && [kind, ...family.keys[kind], ...family.shared];
}
