/** A flow and the flows it includes, cut down to what drawings, reports and route coverage need. */
import type { ModelChoice } from "#protocol/effects.ts";
import type { Outline, OutlineRoute, OutlineStep } from "#protocol/manifest.ts";
import { duration } from "#system/amounts.ts";
import { mostItems } from "../check/bounds.ts";
import type { Check, Flow, Project, Route, Step, Value } from "../resolve/model.ts";
import { schemaOfFields } from "../resolve/schema.ts";

const LONGEST_DETAIL = 120;

export function outlineOf(project: Project, flow: Flow): Outline {
  const flows = new Map<string, OutlineStep[]>();
  const included = new Set<Flow>();

  const outline = (step: Step, owner: Flow): OutlineStep => {
    const called = step.kind === "flow" ? project.flows.get(step.flow.value) : undefined;
    if (called) included.add(called);
    return {
      id: step.id,
      flow: owner.name,
      step: step.address,
      kind: step.kind === "check" ? step.check.kind : step.kind,
      detail: inFewWords(stepDetail(step)),
      ...(step.phase !== undefined && { phase: step.phase }),
      ...(step.if && { condition: inFewWords(step.if.source) }),
      ...(step.kind === "check" && step.fix && { fix: { role: step.fix.role.value, max: step.fix.max } }),
      ...(step.kind === "ask" && step.options && { options: step.options }),
      ...(step.kind === "agent" && step.output && { output: schemaOfFields(project, step.output) }),
      ...(step.kind === "each" && { items: mostItems(step) }),
      ...(step.uses?.[0] && { uses: step.uses.map(({ value }) => value) }),
      routes: step.routes.map(outlineRoute),
      ...("steps" in step && { steps: step.steps.map((inner) => outline(inner, owner)) }),
      ...(called && { calls: called.name }),
    };
  };

  const steps = flow.steps.map((step) => outline(step, flow));
  for (const other of included) {
    flows.set(
      other.name,
      other.steps.map((step) => outline(step, other)),
    );
  }
  // A runbook or a gate may bear the name of a flow that it runs. No flow's name holds a colon.
  const main = flows.has(flow.name) ? `:${flow.name}` : flow.name;
  return { main, flows: Object.fromEntries([[main, steps], ...flows]) };
}

function outlineRoute({ key, to, max, exhausted }: Route): OutlineRoute {
  return { key, to, ...(max !== undefined && { max }), ...(exhausted && { exhausted: exhausted.to }) };
}

function stepDetail(step: Step): string {
  switch (step.kind) {
    case "agent":
      return step.call.role.value + modelWords(step.call.modelChoice);
    case "check":
      return checkDetail(step.check);
    case "ask":
      return asWritten(step.question) + (step.output ? ` (${step.output.map(({ name }) => name).join(", ")})` : "");
    case "flow":
      return step.flow.value;
    case "each": {
      const pace = step.concurrency > 1 ? `, ${step.concurrency} at a time` : "";
      const key = step.key ? `, once for each ${asWritten(step.key)}` : "";
      return `${step.as} of ${asWritten(step.list)}${pace}${step.failFast ? ", fail-fast" : ""}${key}`;
    }
    case "wait":
      return duration(step.ms);
    case "until":
      return step.command.text;
    case "finally":
      return "passed or not";
    case "set":
      return step.values.map(({ key }) => key.value).join(", ");
    default:
      return "";
  }
}

function checkDetail(check: Check): string {
  switch (check.kind) {
    case "run":
      return check.command.text + commandNotes(check);
    case "scan":
      return check.scan.value;
    case "assert":
      return check.that.source;
    case "findings":
      return asWritten(check.findings);
    case "review": {
      const { reviewers } = check;
      if (reviewers.kind === "chosen") return reviewers.roles.source + modelWords(check.modelChoice);
      return (
        (reviewers.kind === "one" ? [reviewers.role] : reviewers.roles).map((role) => role.value).join(", ") +
        modelWords(check.modelChoice)
      );
    }
    case "gate":
      return "checks" in check.gate ? check.gate.checks.map(({ id }) => id).join(", ") : check.gate.value;
    default:
      return "";
  }
}

function commandNotes({ command, retry }: Extract<Check, { kind: "run" }>): string {
  const notes = [command.cwd && `in ${asWritten(command.cwd)}`, retry && `up to ${retry.max + 1} tries`].filter(
    Boolean,
  );
  return notes.length > 0 ? ` (${notes.join(", ")})` : "";
}

function modelWords(choice: ModelChoice | undefined): string {
  if (!choice) return "";
  const words = [...new Set(Object.values(choice.model ?? {})), ...(choice.effort ? [`${choice.effort} effort`] : [])];
  return ` (${words.join(", ")})`;
}

function asWritten(value: Value): string {
  switch (value.kind) {
    case "constant":
      return typeof value.value === "string" ? value.value : JSON.stringify(value.value);
    case "expression":
      return value.expression.source.trim();
    case "text":
      return value.parts.map((part) => (typeof part === "string" ? part : `{${part.source.trim()}}`)).join("");
    case "list":
      return `[${value.items.map(asWritten).join(", ")}]`;
    default:
      return "{…}";
  }
}

function inFewWords(text: string): string {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  return characters.slice(0, LONGEST_DETAIL).join("") + (characters.length > LONGEST_DETAIL ? "…" : "");
}
