/** Gives a rule's examples to the hooks' own matcher, in a made-up project, so that every machine answers alike. */
import type { Act, Directories } from "#policy/act.ts";
import { matchRule } from "#policy/match.ts";
import { below } from "#policy/paths.ts";
import { actsOf, readCall, shellCall, type ToolCall, writeCall } from "#policy/tools.ts";
import type { Rule } from "#protocol/rule.ts";
import { exampleDisagrees } from "../../diagnostics/catalogue/policies.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { PolicyRule } from "../../resolve/model.ts";
import { CALL_KEYS } from "./keys.ts";

const ROOT = "/home/user/projects/project";
const PLACE: Directories = {
  root: ROOT,
  folder: ROOT,
  home: "/home/user",
  treeOf: (path) => (below(ROOT, path) === undefined ? undefined : ROOT),
};

interface Reading {
  /** What the example was taken for. */
  as: string;
  /** The keys that it can say something about. */
  keys: (typeof CALL_KEYS)[number][];
  acts: Act[];
}

export function* checkExamples({ rule, examples }: PolicyRule): Iterable<Diagnostic> {
  for (const list of ["match", "ignore"] as const) {
    for (const { value: example, span } of examples[list]) {
      const { as: reading, keys, acts } = read(example, rule);
      const holds = (some: typeof keys): boolean => {
        const part = Object.fromEntries(some.map((key) => [key, rule[key]]));
        return matchRule({ id: rule.id, policy: rule.policy, ...part }, example, acts, PLACE).length > 0;
      };
      if (holds(keys) === (list === "match")) continue;
      const key = keys.find((_, index) => !holds(keys.slice(0, index + 1)));
      yield exampleDisagrees(span, { rule: rule.id, example, list, reading, key });
    }
  }
}

/** An example is a shell line, unless the rule has no `command` and the example is plainly something else. */
function read(example: string, rule: Rule): Reading {
  const actsOfCall = (call: ToolCall): Act[] => actsOf(call, PLACE, () => "");
  const keys = CALL_KEYS.filter((key) => rule[key] && key !== "tool");
  const line: Reading = { as: "a shell line", keys, acts: actsOfCall(shellCall(example)) };
  if (rule.event === "result" && rule.content) {
    return { as: "a tool's result", keys: ["content"], acts: actsOfCall(writeCall("file", example)) };
  }
  if (rule.tool && keys.length === 0) return { ...line, as: "the name of a tool", keys: ["tool"] };
  if (rule.command || rule.packages || line.acts.some(({ touches, guessed }) => touches.length > 0 && !guessed))
    return line;
  if (rule.content && rule.write) {
    return { as: "added text", keys: ["content"], acts: actsOfCall(writeCall("file", example)) };
  }
  if (/\s/.test(example) || rule.content) return line;
  return { as: "a path", keys, acts: actsOfCall(rule.write ? writeCall(example) : readCall(example)) };
}
