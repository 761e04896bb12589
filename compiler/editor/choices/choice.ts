import type { Span } from "../../diagnostics/diagnostic.ts";
import type { Field, Step, Type } from "../../resolve/model.ts";
import { callOfStep } from "../../resolve/walk.ts";

/** Something that may be written at a cursor. Completion lists them all; hover and definition take the one that is written. */
export interface Choice {
  name: string;
  kind: "key" | "value" | "item" | "step" | "name" | "field" | "method";
  /** Its type, or else what it is in a word or two. */
  detail?: string;
  docs?: string;
  definition?: Span;
}

export function stepChoice(step: Step): Choice {
  return { name: step.id, kind: "step", detail: summaryOf(step), definition: step.span };
}

export function fieldChoice(field: Field, kind: Choice["kind"]): Choice {
  const preset = field.default === undefined ? "" : `Default: \`${JSON.stringify(field.default)}\``;
  return {
    name: field.name,
    kind,
    detail: typeText(field.type) + (field.optional && !preset ? " | undefined" : ""),
    docs: paragraphs(field.type.description, preset),
    definition: field.span.file === "" ? undefined : field.span,
  };
}

export function paragraphs(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join("\n\n") || undefined;
}

export function typeText(type: Type): string {
  switch (type.kind) {
    case "enum":
      return type.values.map((value) => JSON.stringify(value)).join(" | ");
    case "list":
      return type.item.kind === "enum" ? `(${typeText(type.item)})[]` : `${typeText(type.item)}[]`;
    case "object":
      return `{ ${type.fields.map((field) => `${field.name}${field.optional ? "?" : ""}: ${typeText(field.type)}`).join("; ")} }`;
    case "broken":
      return "any";
    default:
      return type.kind;
  }
}

function summaryOf(step: Step): string {
  if (step.kind === "agent") return `agent: ${callOfStep(step)?.role.value}`;
  if (step.kind === "flow") return `flow: ${step.flow.value}`;
  if (step.kind !== "check") return step.kind === "broken" ? "step" : step.kind;
  const { check } = step;
  if (check.kind === "run") return `run: ${check.command.text.split("\n")[0]}`;
  return check.kind === "gate" && "value" in check.gate ? `gate: ${check.gate.value}` : check.kind;
}
