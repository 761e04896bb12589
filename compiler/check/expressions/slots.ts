/** Every place that can hold an expression, with what it can read there and what it must give. */

import type { Located, Span } from "../../diagnostics/diagnostic.ts";
import { splitFinally } from "../../resolve/finally.ts";
import type {
  Check,
  Command,
  Entries,
  Expectation,
  Expression,
  Extension,
  Field,
  Flow,
  Gate,
  RoleCall,
  Step,
  Value,
} from "../../resolve/model.ts";
import { neededServices } from "../../resolve/services.ts";
import { Results } from "./results.ts";
import type { Scope } from "./scope.ts";

export type Slot = { value: Value; scope: Scope } & (
  | { use: "condition" | "text" | "result" | "items" | "first" | "findings" | "reviewers" | "set" }
  | { use: "agent"; among: string[] }
  /** The `with` of a step or a check. */
  | { use: "flow" | "gate" | "scan"; name: Located<string> }
);

const NOTHING: Scope = { owner: "flow", inputs: [], state: [], lists: [], loops: [], guards: [] };

export function* flowSlots(flow: Flow): Iterable<Slot> {
  const { inputs, state, steps, result, services = [] } = flow;
  const known = services.map(({ name }) => name.value);
  const scope: Scope = { ...NOTHING, inputs, state, services: { known, running: [], uses: [], flow } };
  for (const { command, uses } of services) {
    if (command) yield* commandSlots(command, withServicesStarted(using(scope, uses)));
  }
  yield* texts({ ...NOTHING, owner: "subject", inputs }, flow.subject);
  yield* listSlots(steps, result, scope);
}

function using(scope: Scope, uses: Located<string>[] = []): Scope {
  return { ...scope, services: scope.services && { ...scope.services, uses: [...scope.services.uses, ...uses] } };
}

/** By default, those of `uses`. After a misspelt one, any may have been meant. */
function withServicesStarted(scope: Scope, all = false): Scope {
  if (!scope.services) return scope;
  const { known, uses, flow } = scope.services;
  const running = all || uses.some(({ value }) => !known.includes(value)) ? known : neededServices(flow, uses);
  return { ...scope, services: { ...scope.services, running } };
}

export function* gateSlots({ inputs, checks }: Gate): Iterable<Slot> {
  for (const check of checks) yield* checkSlots(check, { ...NOTHING, owner: "gate", inputs });
}

export function* extensionSlots({ context, checks }: Extension): Iterable<Slot> {
  const scope: Scope = { ...NOTHING, owner: "extension" };
  if (context) yield* commandSlots(context, scope);
  for (const check of checks) yield* checkSlots(check, scope);
}

export function expressionsIn(value: Value): Expression[] {
  switch (value.kind) {
    case "expression":
      return [value.expression];
    case "text":
      return value.parts.filter((part) => typeof part !== "string");
    case "list":
      return value.items.flatMap(expressionsIn);
    case "map":
      return value.entries.flatMap((entry) => expressionsIn(entry.value));
    default:
      return [];
  }
}

function* listSlots(all: Step[], result: Value | undefined, outer: Scope): Iterable<Slot> {
  const { main: steps, last } = splitFinally(all);
  const results = new Results(steps);
  const guards = outer.guards.map((guard) => ({ ...guard, stateMayDiffer: true }));
  const inside = (reader?: Step): Scope => ({ ...outer, guards, lists: [{ results, reader }, ...outer.lists] });
  for (const step of steps) yield* stepSlots(step, inside(step));
  if (result) yield { use: "result", value: result, scope: withServicesStarted(inside(), true) };
  if (!last) return;
  const loops = outer.loops.filter((loop) => loop.as !== "outcome");
  yield* listSlots(last.steps, undefined, { ...outer, loops, lists: [{ results, over: true }, ...outer.lists] });
}

function* stepSlots(step: Step, outer: Scope): Iterable<Slot> {
  const guarded = using(yield* behind(step.if, outer), step.uses);
  // A step that holds others leaves it to them to start the services.
  const scope = "steps" in step ? guarded : withServicesStarted(guarded);
  switch (step.kind) {
    case "agent": {
      yield* callSlots(step.call, scope);
      return yield* expectSlots(step, scope);
    }
    case "check":
      yield* checkSlots(step.check, scope);
      if (step.fix) yield* callSlots(step.fix, scope);
      if (step.fix?.first) yield { use: "first", value: step.fix.first, scope };
      return;
    case "ask":
      return yield* texts(scope, step.question);
    case "flow":
      return yield { use: "flow", name: step.flow, value: mapOf(step.with, step.flow.span), scope };
    case "steps":
      return yield* listSlots(step.steps, step.result, scope);
    case "each":
      yield { use: "items", value: step.list, scope };
      yield* texts({ ...scope, loops: [step, ...scope.loops] }, step.key);
      return yield* listSlots(step.steps, step.result, { ...scope, loops: [step, ...scope.loops] });
    case "parallel":
      for (const reader of step.steps) {
        const lists = scope.lists.map((list, depth) => (depth === 0 ? { ...list, reader } : list));
        yield* stepSlots(reader, { ...scope, lists });
      }
      return;
    case "until":
      return yield* commandSlots(step.command, scope);
    case "set":
      return yield { use: "set", value: mapOf(step.values, step.span), scope };
  }
}

function* callSlots({ chosen, prompt }: RoleCall, scope: Scope): Iterable<Slot> {
  if (chosen) yield { use: "agent", among: chosen.among, value: bare(chosen.expression), scope };
  yield* texts(scope, prompt);
}

function* checkSlots(check: Check, outer: Scope): Iterable<Slot> {
  const scope = yield* behind(check.if, outer);
  switch (check.kind) {
    case "run":
      return yield* commandSlots(check.command, scope);
    case "scan":
      return yield { use: "scan", name: check.scan, value: mapOf(check.with, check.scan.span), scope };
    case "assert":
      yield { use: "condition", value: bare(check.that), scope };
      return yield* texts(scope, check.message);
    case "findings":
      return yield { use: "findings", value: check.findings, scope };
    case "review":
      if (check.reviewers.kind === "chosen") yield { use: "reviewers", value: bare(check.reviewers.roles), scope };
      yield* texts(scope, check.prompt);
      return yield* expectSlots(check, scope);
    case "gate":
      if ("checks" in check.gate) for (const inner of check.gate.checks) yield* checkSlots(inner, scope);
      else yield { use: "gate", name: check.gate, value: mapOf(check.with, check.gate.span), scope };
  }
}

function* expectSlots(
  { output, expect = [] }: { output?: Field[]; expect?: Expectation[] },
  outer: Scope,
): Iterable<Slot> {
  const scope = { ...outer, answer: { fields: output } };
  for (const { that, message } of expect) {
    yield { use: "condition", value: bare(that), scope };
    yield* texts(scope, message);
  }
}

function commandSlots({ env, stdin, cwd }: Command, scope: Scope): Slot[] {
  return texts(scope, ...env.map((entry) => entry.value), stdin, cwd);
}

/** Yields the slot of an `if`, and returns the scope in which it holds. */
function* behind(condition: Expression | undefined, scope: Scope): Generator<Slot, Scope> {
  if (!condition) return scope;
  yield { use: "condition", value: bare(condition), scope };
  return { ...scope, guards: [...scope.guards, { expression: condition, stateMayDiffer: false }] };
}

function texts(scope: Scope, ...values: (Value | undefined)[]): Slot[] {
  return values.filter((value) => value !== undefined).map((value) => ({ use: "text", value, scope }));
}

function bare(expression: Expression): Value {
  return { kind: "expression", expression, span: expression.span };
}

function mapOf(entries: Entries, span: Span): Value {
  return { kind: "map", entries, span };
}
