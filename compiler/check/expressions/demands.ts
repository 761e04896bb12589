/** Checks the YAML around expressions against the expected type, and works out the type that each expression must have. */
import { isScanName, SCANS } from "#protocol/scans.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import { impossibleValue, missingInput, typeMismatch, unknownField } from "../../diagnostics/catalogue/expressions.ts";
import type { Diagnostic, Span } from "../../diagnostics/diagnostic.ts";
import type { Expression, Field, Project, Type, Value } from "../../resolve/model.ts";
import { mayBeLeftOut, schemaOf } from "../../resolve/schema.ts";
import { readRoles } from "../../resolve/walk.ts";
import type { Scope } from "./scope.ts";
import { constant, describeDeclared, FINDING_FIELDS, fieldsOfSchema, opened } from "./shapes.ts";
import type { Slot } from "./slots.ts";

/** `label` names the place in messages. */
type Wanted = { kind: "declared"; label: string; type: Type; optional: boolean };
type Demand = Wanted | { kind: "anything" | "condition" | "text" | "list" };

export interface Site {
  expression: Expression;
  scope: Scope;
  demand: Demand;
}

type MapValue = Extract<Value, { kind: "map" }>;

export class Demands {
  readonly sites: Site[] = [];
  readonly problems: Diagnostic[] = [];
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  add(slot: Slot): void {
    const { value, scope } = slot;
    const listOf = (kind: "finding" | "role", label: string): void =>
      this.#fit(value, { kind: "declared", label, type: { kind: "list", item: { kind } }, optional: false }, scope);
    if (slot.use === "first" || slot.use === "findings") listOf("finding", `"${slot.use}"`);
    else if (slot.use === "reviewers") listOf("role", '"review"');
    else if (slot.use === "agent")
      this.#fit(
        value,
        { kind: "declared", label: '"agent"', type: { kind: "enum", values: slot.among }, optional: false },
        scope,
      );
    else if (slot.use === "set" && value.kind === "map")
      this.#fields(value, scope.state, scope, "The flow's state", "state.");
    else if ("name" in slot && value.kind === "map") this.#given(value, slot.use, slot.name.value, scope);
    else if (slot.use === "condition" || slot.use === "text") this.#loosely(value, slot.use, scope);
    else this.#loosely(value, slot.use === "items" && value.kind === "expression" ? "list" : "anything", scope);
  }

  #loosely(value: Value, kind: Exclude<Demand, Wanted>["kind"], scope: Scope): void {
    if (value.kind === "expression") this.sites.push({ expression: value.expression, scope, demand: { kind } });
    if (value.kind === "list") for (const item of value.items) this.#loosely(item, kind, scope);
    if (value.kind === "map") for (const entry of value.entries) this.#loosely(entry.value, kind, scope);
    for (const part of value.kind === "text" ? value.parts : []) {
      if (typeof part !== "string") this.sites.push({ expression: part, scope, demand: { kind: "text" } });
    }
  }

  /** A `with`. */
  #given(value: MapValue, kind: "flow" | "gate" | "scan", name: string, scope: Scope): void {
    const options = kind === "scan" && isScanName(name) ? fieldsOfSchema(SCANS[name].options) : undefined;
    const fields = kind === "scan" ? options : this.#project[`${kind}s`].get(name)?.inputs;
    if (!fields) {
      this.#loosely(value, "anything", scope);
      return;
    }
    const owner = `The ${kind} "${name}"`;
    const misspelt = this.#fields(value, fields, scope, owner, "with.");
    if (!misspelt) this.#require(value, fields, owner, 'under "with"');
  }

  /** Gives whether a key was unknown, which may be why another is missing. */
  #fields({ entries }: MapValue, fields: Field[], scope: Scope, owner: string, prefix: string): boolean {
    const known = fields.map(({ name }) => name);
    for (const { key, value } of entries) {
      const field = fields.find(({ name }) => name === key.value);
      if (field) {
        this.#fit(
          value,
          { kind: "declared", label: prefix + key.value, type: field.type, optional: mayBeLeftOut(field) },
          scope,
        );
        continue;
      }
      const hint = known.length === 0 ? "It declares nothing that could be given a value." : undefined;
      this.problems.push(unknownField(key.span, { owner, name: key.value, known, hint }));
      this.#loosely(value, "anything", scope);
    }
    return entries.some(({ key }) => !known.includes(key.value));
  }

  #require({ entries, span }: MapValue, fields: Field[], owner: string, where: string): void {
    const isGiven = (field: Field): boolean => entries.some(({ key }) => key.value === field.name);
    const names = fields.filter((field) => !mayBeLeftOut(field) && !isGiven(field)).map(({ name }) => name);
    if (names.length > 0) this.problems.push(missingInput(span, { owner, names, where }));
  }

  #fit(given: Value, wanted: Wanted, scope: Scope): void {
    const value = opened(this.#knownVar(given) ?? given);
    const { type, label } = wanted;
    const fields = type.kind === "finding" ? FINDING_FIELDS : type.kind === "object" ? type.fields : undefined;

    if (type.kind === "broken") this.#loosely(value, "anything", scope);
    else if (value.kind === "expression") this.sites.push({ expression: value.expression, scope, demand: wanted });
    else if (value.kind === "constant" && value.value === null && wanted.optional) return;
    else if (value.kind === "constant" && !fields && type.kind !== "list")
      this.#scalar(value.value, value.span, wanted);
    else if ((value.kind === "text" || value.kind === "reports") && type.kind === "string")
      this.#loosely(value, "text", scope);
    else if (value.kind === "list" && type.kind === "list") {
      this.#conform(
        { type: "array", minItems: type.min, maxItems: type.max },
        value.items.map(() => null),
        value.span,
        label,
      );
      for (const [index, item] of value.items.entries()) {
        this.#fit(item, { kind: "declared", label: `${label}[${index}]`, type: type.item, optional: false }, scope);
      }
    } else if (value.kind === "map" && fields) {
      if (!this.#fields(value, fields, scope, label, `${label}.`)) this.#require(value, fields, label, "here");
    } else {
      const hint = value.kind === "text" ? "Only a value that is exactly one ${{ }} keeps its type." : undefined;
      this.problems.push(typeMismatch(value.span, { problem: `${label} must be ${describeDeclared(type)}.`, hint }));
      this.#loosely(value, "anything", scope);
    }
  }

  /** A var is typed widely, but where it is the whole value, its own value can be tested. */
  #knownVar(value: Value): Value | undefined {
    const [, name = ""] = (value.kind === "expression" && /^\s*vars\.(\w+)\s*$/.exec(value.expression.source)) || [];
    const { vars } = this.#project.settings;
    return Object.hasOwn(vars, name) ? constant(vars[name] ?? null, value.span) : undefined;
  }

  #scalar(value: unknown, span: Span, { type, label }: Wanted): void {
    const roles = type.kind === "role" ? readRoles(this.#project).map(({ name }) => name) : undefined;
    const known = type.kind === "enum" ? type.values.map(String) : roles;
    if (known && typeof value === "string" && !known.includes(value)) {
      this.problems.push(impossibleValue(span, { subject: label, value, known }));
    } else this.#conform(schemaOf(this.#project, type), value, span, label);
  }

  #conform(schema: Schema, value: unknown, span: Span, label: string): void {
    const [problem] = conform(schema, value, label).problems;
    const needsQuotes = schema.type === "string" && (typeof value === "number" || typeof value === "boolean");
    if (problem)
      this.problems.push(
        typeMismatch(span, { problem, hint: needsQuotes ? `Put it in quotes: "${value}"` : undefined }),
      );
  }
}
