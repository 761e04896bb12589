import type { Rule } from "#protocol/rule.ts";
import { emptyVar } from "../diagnostics/catalogue/inserts.ts";
import { duplicateId, nothingToSwitchOff } from "../diagnostics/catalogue/names.ts";
import { conflictingKeys, missingKey } from "../diagnostics/catalogue/shape.ts";
import type { Located } from "../diagnostics/diagnostic.ts";
import {
  choiceOf,
  get,
  hasFlaw,
  itemsOf,
  keySpan,
  locatedListOf,
  locatedOf,
  type Node,
  numberOf,
  textOf,
} from "../load/node.ts";
import type { SourceRoot } from "../load/source-root.ts";
import { constantList, durationOf, firstVarIn } from "./constants.ts";
import type { Context, FileScope } from "./context.ts";
import type { PolicyRule } from "./model.ts";
import { checkPatternQuotes } from "./patterns.ts";

const CONDITIONS = [
  "command",
  "flags",
  "unless",
  "args",
  "write",
  "read",
  "content",
  "tool",
  "during",
  "branch",
  "after",
] as const;
const DEFAULT_WINDOW_MS = 15 * 60_000;
const DEFAULT_PACKAGE_DAYS = 30;

/** A rule as one policy states it, before overrides. */
interface StatedRule {
  id: Located<string>;
  sourceRoot: SourceRoot;
  switchesOff: boolean;
  /** Missing when it switches a rule off, or has a mistake. */
  rule?: PolicyRule;
}

export function statedRules(scope: FileScope, root: Node): StatedRule[] {
  return itemsOf(get(root, "rules")).flatMap((node) => {
    const id = locatedOf(get(node, "id"));
    if (!id) return [];
    const switchesOff = textOf(get(node, "action")) === "none";
    const rule =
      switchesOff || hasFlaw(node) ? undefined : scope.context.unlessFaulty(() => ruleOf(scope, node, id.value));
    return { id, sourceRoot: scope.item.sourceRoot, switchesOff, rule };
  });
}

function ruleOf({ context, item }: FileScope, node: Node, id: string): PolicyRule {
  const rule: Rule = { id, policy: item.name };
  const spans: PolicyRule["spans"] = {};
  for (const key of [...CONDITIONS, "require"] as const) {
    const given = get(node, key);
    if (!given) continue;
    // A pattern may well hold the characters of an insert.
    const values = key === "content" ? locatedListOf(given) : constantList(context, given);
    // An empty list of exceptions leaves the rule as it is.
    if (values.length === 0 && key === "unless") continue;
    if (values.length === 0 && key === "require") {
      const name = firstVarIn(context, given);
      if (name !== undefined) context.fault(emptyVar(given.span, { name, lack: `the rule "${id}" requires no gate` }));
    }
    // A key with an empty list matches nothing, so neither does the rule.
    if (values.length === 0) context.fault();
    rule[key] = values.map(({ value }) => value);
    spans[key] = values.map(({ span }) => span);
  }
  for (const pattern of itemsOf(get(node, "content"))) {
    if (pattern.kind === "scalar") checkPatternQuotes(pattern, (diagnostic) => context.fault(diagnostic));
  }
  for (const key of ["id", "event", "action", "reason", "discards", "packages"] as const) {
    const given = get(node, key);
    if (given) spans[key] = [given.span];
  }
  const discards = get(node, "discards");
  if (discards) rule.discards = choiceOf(discards);
  const packages = get(node, "packages");
  if (packages) {
    const allow = constantList(context, get(packages, "allow")).map(({ value }) => value);
    rule.packages = { days: numberOf(get(packages, "days")) ?? DEFAULT_PACKAGE_DAYS, allow: allow.filter(Boolean) };
  }
  const within = get(node, "within");
  if (within) spans.withinMs = [within.span];
  if (within || rule.after) rule.withinMs = durationOf(context, within) ?? DEFAULT_WINDOW_MS;

  const event = choiceOf<"stop" | "result">(get(node, "event"));
  const action = get(node, "action");
  const reason = textOf(get(node, "reason"));
  if (event) rule.event = event;
  if (action) rule.action = choiceOf(action);
  if (reason) rule.reason = reason.trim();

  if (action && rule.require) {
    const hint = "Keep one of them. `require` denies by itself until the gate has passed.";
    context.fault(
      conflictingKeys(keySpan(node, "require"), { subject: "A rule", first: "action", second: "require", hint }),
    );
  } else if (!action && !rule.require) {
    context.fault(missingKey(node.span, { subject: "This rule", key: ["action", "require"] }));
  }
  const examples = get(node, "examples");
  const match = locatedListOf(get(examples, "match"));
  const ignore = locatedListOf(get(examples, "ignore"));
  return { rule, span: node.span, origin: item.sourceRoot.origin, spans, examples: { match, ignore } };
}

/** Among rules with one id, the earliest source root's wins. The gates that they require join the build. */
export function alwaysOnRules(context: Context, stated: readonly StatedRule[], allWereRead: boolean): PolicyRule[] {
  const rank = ({ sourceRoot }: StatedRule): number => context.sourceRoots.indexOf(sourceRoot);
  const winners = new Map<string, StatedRule>();
  const replacing = new Set<StatedRule>();
  for (const each of stated.toSorted((a, b) => rank(a) - rank(b))) {
    const { value: id, span } = each.id;
    const winner = winners.get(id);
    if (!winner) winners.set(id, each);
    else if (winner.sourceRoot !== each.sourceRoot) replacing.add(winner);
    else
      context.report(
        duplicateId(span, { id, noun: "rule", location: `${winner.id.span.file}:${winner.id.span.line}` }),
      );
  }
  for (const [name, winner] of winners) {
    if (!winner.switchesOff || replacing.has(winner) || !allWereRead || winner.sourceRoot.origin !== "project")
      continue;
    const known = stated.filter(({ sourceRoot }) => sourceRoot !== winner.sourceRoot).map(({ id }) => id.value);
    context.report(nothingToSwitchOff(winner.id.span, { name, known }));
  }

  const rules = stated.flatMap((each) => (winners.get(each.id.value) === each && each.rule) || []);
  for (const { rule, spans, span } of rules) {
    for (const [index, value] of (rule.require ?? []).entries()) {
      context.need("gate", { value, span: spans.require?.[index] ?? span });
    }
  }
  return rules;
}
