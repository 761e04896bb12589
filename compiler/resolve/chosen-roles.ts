/**
 * `agent` as an expression. Whether a step writes must be known at build time, so each gets a list of the roles that it
 * may give, and the type check holds the expression to that list.
 */

import { isRecord } from "#protocol/json.ts";
import { type Node, scalarOf } from "../load/node.ts";
import { isVar, reference } from "./constants.ts";
import type { Context } from "./context.ts";
import { holdsRole } from "./defaults.ts";
import { onlyExpression, splitInserts } from "./inserts.ts";
import type { Field, Flow, Project, RoleCall, Step, Type, Value } from "./model.ts";
import { allSteps, callOfStep, readRoles } from "./walk.ts";

export function roleOfCall(context: Context, node: Node): Pick<RoleCall, "role" | "chosen"> | undefined {
  const scalar = scalarOf(node);
  const parts = scalar && context.unlessFaulty(() => splitInserts(context, scalar));
  if (!parts) return context.fault();
  const expression = onlyExpression(parts);
  if (expression && !isVar(expression)) {
    return { role: { value: `{${expression.source}}`, span: node.span }, chosen: { expression, among: [] } };
  }
  const role = reference(context, "role", node);
  return role && { role };
}

/** Adds the roles that expressions name to the build: in quotes, in a list of an `each`, or in an `enum` that they read. */
export function needChosenRoles(context: Context, flows: ReadonlyMap<string, Flow>): void {
  for (const flow of flows.values()) {
    const visit = (step: Step, loops: { as: string; list: Value }[]): void => {
      if ("steps" in step)
        for (const inner of step.steps) visit(inner, step.kind === "each" ? [step, ...loops] : loops);
      const chosen = callOfStep(step)?.chosen;
      if (!chosen) return;
      const { expression } = chosen;
      const mentions: Mentions = { words: new Set(), texts: new Set() };
      mention(mentions, { kind: "expression", expression, span: expression.span });
      for (const loop of loops) if (mentions.words.has(loop.as)) mention(mentions, loop.list);
      const listed = fieldsOfFlow(flow, flows).flatMap((field) => enumValues(field, mentions.words));
      chosen.among = [...new Set([...mentions.texts, ...listed])].filter((name) => context.find("role", name));
      for (const value of chosen.among) context.need("role", { value, span: expression.span });
    };
    for (const step of flow.steps) visit(step, []);
  }
}

/** In a flow that has values of the type `role`, an agent may also be any `read` role. A fixer can only be a writer. */
export function settleChosenRoles(project: Project): void {
  const readers = readRoles(project).map(({ name }) => name);
  for (const flow of project.flows.values()) {
    for (const step of allSteps(flow.steps)) {
      const chosen = callOfStep(step)?.chosen;
      if (!chosen) continue;
      const named = chosen.among;
      const anyReader = named.length === 0 || fieldsOfFlow(flow, project.flows).some(({ type }) => holdsRole(type));
      if (step.kind !== "agent") chosen.among = named.filter((name) => !readers.includes(name));
      else if (anyReader) chosen.among = [...new Set([...readers, ...named])];
    }
  }
}

interface Mentions {
  /** The names in expressions. */
  words: Set<string>;
  /** Constant texts. */
  texts: Set<string>;
}

function mention(into: Mentions, value: Value): void {
  if (value.kind === "list") for (const item of value.items) mention(into, item);
  if (value.kind === "map") for (const entry of value.entries) mention(into, entry.value);
  if (value.kind === "constant") for (const text of textsIn(value.value)) into.texts.add(text);
  if (value.kind !== "expression") return;
  const { source } = value.expression;
  for (const [word] of source.matchAll(/[\p{L}\p{N}_$]+/gu)) into.words.add(word);
  for (const [, text = ""] of source.matchAll(/(?<=['"`])([\w-]+)(?=['"`])/g)) {
    into.texts.add(text);
    into.words.add(text);
  }
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(textsIn) : [];
}

/** Those that the flow declares, and those of the flows that it runs, which may hand them out. */
function fieldsOfFlow(flow: Flow, flows: ReadonlyMap<string, Flow>): Field[] {
  const reached = new Set([flow]);
  const fields: Field[] = [];
  for (const { inputs, state, steps } of reached) {
    fields.push(...inputs, ...state);
    for (const step of allSteps(steps)) {
      const owner = step.kind === "check" ? step.check : step;
      if ("output" in owner) fields.push(...(owner.output ?? []));
      const called = step.kind === "flow" && flows.get(step.flow.value);
      if (called) reached.add(called);
    }
  }
  return fields;
}

/** Of the fields, at any depth, whose name is among `words`. */
function enumValues({ name, type }: { name: string; type: Type }, words: ReadonlySet<string>): string[] {
  if (type.kind === "enum") return words.has(name) ? type.values.map(String) : [];
  if (type.kind === "list") return enumValues({ name, type: type.item }, words);
  return type.kind === "object" ? type.fields.flatMap((field) => enumValues(field, words)) : [];
}
