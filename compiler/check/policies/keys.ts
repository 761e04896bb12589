import { contentPattern } from "#policy/patterns.ts";
import type { Rule } from "#protocol/rule.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { requiredGateInputs, unworkableRule } from "../../diagnostics/catalogue/policies.ts";
import { badPattern } from "../../diagnostics/catalogue/shape.ts";
import type { Diagnostic, Span } from "../../diagnostics/diagnostic.ts";
import { suggest } from "../../diagnostics/wording.ts";
import type { PolicyRule, Project } from "../../resolve/model.ts";
import { mayBeLeftOut } from "../../resolve/schema.ts";
import { allSteps } from "../../resolve/walk.ts";

/** The keys that are about a tool call, in the order that the matcher tries them. */
export const CALL_KEYS = [
  "tool",
  "command",
  "flags",
  "unless",
  "args",
  "packages",
  "write",
  "read",
  "content",
] as const;

export function spanOf({ spans, span }: PolicyRule, key: keyof Rule, index = 0): Span {
  return spans[key]?.[index] ?? span;
}

function fault(stated: PolicyRule, span: Span, problem: string, hint: string): Diagnostic {
  return unworkableRule(span, { rule: stated.rule.id, problem, hint });
}

/** Keys that make no sense together, and values that could never hold. */
export function* checkKeys(stated: PolicyRule): Iterable<Diagnostic> {
  const { rule } = stated;
  if (rule.withinMs !== undefined && !rule.after) {
    yield fault(stated, spanOf(stated, "withinMs"), "has `within` but no `after`", "Name the earlier rule in `after`.");
  }
  if (rule.event === "stop") {
    yield* checkStopKeys(stated);
    return;
  }
  if (rule.event === "result" && (rule.action !== "warn" || rule.packages || rule.discards)) {
    const hint = "Use `action: warn`, without `packages` or `discards`. A rule with `after` can stop later calls.";
    yield fault(stated, spanOf(stated, "event"), "cannot stop a call that has already been made", hint);
  }
  if (rule.packages && (rule.require || rule.action === "holder-only")) {
    const hint = "Use `action: deny`, `ask` or `warn`.";
    yield fault(stated, spanOf(stated, "packages"), "does not say what happens to a package that is refused", hint);
  }
  if (!rule.during && !rule.after && !rule.branch && !CALL_KEYS.some((key) => rule[key])) {
    const hint = "Add `command`, `write`, `read`, `content`, `tool` or `event`.";
    yield fault(stated, spanOf(stated, "id"), "does not say what it applies to", hint);
  }
  for (const key of ["flags", "unless", "args", "discards"] as const) {
    if (!rule[key] || rule.command) continue;
    yield fault(stated, spanOf(stated, key), `has \`${key}\` but no \`command\``, "Name the program in `command`.");
  }
  for (const [index, command] of (rule.command ?? []).entries()) {
    if (!/^\s*$|[|&;<>*"'$]/.test(command)) continue;
    const hint = "Name a program and its subcommands, such as `git push`. Patterns go in `args` or `content`.";
    yield fault(stated, spanOf(stated, "command", index), "has a `command` that is not plain words", hint);
  }
  for (const key of ["flags", "unless"] as const) {
    for (const [index, flag] of (rule[key] ?? []).entries()) {
      if (/^--?[^\s-]\S*$/.test(flag)) continue;
      const hint = "Write each flag with its dashes, as in `[-f, --force]`. Other words go in `args`.";
      yield fault(stated, spanOf(stated, key, index), `has "${flag}" in \`${key}\`, which is not one flag`, hint);
    }
  }
  for (const key of ["write", "read"] as const) {
    if (!rule[key]?.[0]?.startsWith("!")) continue;
    const hint = 'Put the paths that it covers first, as in `["**", "!docs/**"]`.';
    yield fault(
      stated,
      spanOf(stated, key),
      `starts \`${key}\` with an exception, which has nothing to take out`,
      hint,
    );
  }
  for (const [index, pattern] of (rule.content ?? []).entries()) {
    try {
      contentPattern(pattern);
    } catch (error) {
      yield badPattern(spanOf(stated, "content", index), { error });
    }
  }
}

function* checkStopKeys(stated: PolicyRule): Iterable<Diagnostic> {
  const { rule, examples } = stated;
  for (const key of CALL_KEYS.filter((key) => rule[key])) {
    const problem = `has \`${key}\` beside \`event: stop\`, where there is no tool call`;
    yield fault(stated, spanOf(stated, key), problem, "Make them two rules.");
  }
  if (rule.action === "ask" || rule.action === "holder-only") {
    const hint = "Use `require`, `action: deny` or `action: warn`.";
    yield fault(stated, spanOf(stated, "action"), `cannot use \`${rule.action}\` when a turn ends`, hint);
  }
  const [example] = [...examples.match, ...examples.ignore];
  if (example) yield fault(stated, example.span, "is about the end of a turn, which has no examples", "Remove them.");
}

/** The gates, rules, flows and steps that a rule names. */
export function* checkNames(stated: PolicyRule, { gates, flows, runbooks, rules }: Project): Iterable<Diagnostic> {
  const { rule, origin } = stated;
  for (const [index, gate] of (rule.require ?? []).entries()) {
    const input = gates.get(gate)?.inputs.find((field) => !mayBeLeftOut(field));
    if (input) yield requiredGateInputs(spanOf(stated, "require", index), { gate, input: input.name });
  }
  const ids = rules.map((other) => other.rule.id);
  // A project may have switched off the rule that one of a pack's follows.
  for (const [index, id] of (origin === "project" ? (rule.after ?? []) : []).entries()) {
    const problem = `applies after "${id}", which is not a rule of this project`;
    if (!ids.includes(id)) yield fault(stated, spanOf(stated, "after", index), problem, suggest(id, ids));
  }
  for (const [index, position] of (rule.during ?? []).entries()) {
    const [name = "", ...path] = position.split("/");
    const span = spanOf(stated, "during", index);
    const flow = flows.get(name) ?? runbooks.get(name)?.flow;
    const steps = allSteps(flow?.steps ?? []).map(({ id }) => id);
    // A pack may have rules for flows that this project does not use.
    if (!flow && origin === "project") {
      const hint = didYouMean(name, [...flows.keys()]) ?? "Define it, or name it under `use.flows` in .opc/opc.yaml.";
      yield fault(stated, span, `applies during "${name}", which is not a flow of this project`, hint);
    } else if (flow && path.length > 0 && steps.length > 0 && !steps.includes(path.join("/"))) {
      const step = path.join("/");
      yield fault(stated, span, `applies during "${step}", which is not a step of "${name}"`, suggest(step, steps));
    }
  }
}
