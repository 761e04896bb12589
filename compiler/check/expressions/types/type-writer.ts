/** Writes the TypeScript type of whatever an expression can read. A long type is written once, under an alias. */

import { VERDICTS } from "#protocol/findings.ts";
import type { Expression, Field, Project, Step, Type, Value } from "../../../resolve/model.ts";
import { mayBeLeftOut } from "../../../resolve/schema.ts";
import { includedFlows, readRoles } from "../../../resolve/walk.ts";
import { mayPassWithoutOutput } from "../../needed-outputs.ts";
import { possibleVerdicts } from "../../verdicts.ts";
import type { Meaning } from "../names.ts";
import { constant, FINDING_FIELDS, opened } from "../shapes.ts";

/** A field with a default may be left out of what is `given`, but is always there when it is `read`. */
type Side = "given" | "read";

export class TypeWriter {
  readonly #project: Project;
  readonly #functionOf: (expression: Expression) => string | undefined;
  readonly #aliases = new Map<string, string>();
  readonly #outputs = new Map<Step, string | undefined>();

  /** `functionOf` names the generated function whose return type is the expression's. */
  constructor(project: Project, functionOf: (expression: Expression) => string | undefined) {
    this.#project = project;
    this.#functionOf = functionOf;
  }

  declarations(): [name: string, text: string][] {
    return [...this.#aliases].map(([type, name]) => [name, `type ${name} = ${type};\n`]);
  }

  meaning(meaning: Meaning): string {
    switch (meaning.kind) {
      case "step":
        return (
          this.#step(meaning.step, meaning.passed && meaning.needsOutput) + (meaning.certain ? "" : " | undefined")
        );
      case "field":
        return this.declared(meaning.field.type, "read") + (isOptional(meaning.field, "read") ? " | undefined" : "");
      case "fields":
        return this.declared({ kind: "object", fields: meaning.fields }, "read");
      case "var":
        return this.#values([constant(meaning.value)], "wide");
      case "item":
        return `ItemOf<${this.#values([meaning.loop.list], "exact")}>`;
      case "index":
        return "number";
      case "extended-run":
        return "{ id: string; dir: string; request: string }";
      case "extended-step":
        return "{ address: string; role: string }";
      case "run":
        return "{ id: string; dir: string }";
      case "change":
        return "{ files: string[]; lines: number }";
      case "service":
        return "{ port: number; url: string }";
      case "outcome":
        return `{ verdict: ${literals(VERDICTS)}; findings: ${this.#runFindings()} }`;
      case "deferred":
        return this.#runFindings();
    }
  }

  declared(type: Type, side: Side): string {
    switch (type.kind) {
      case "integer":
        return "number";
      case "enum":
        return this.#alias(literals(type.values));
      case "role":
        return this.#alias(literals(readRoles(this.#project).map(({ name }) => name)));
      case "finding":
        return this.#alias(`{ ${this.#members(FINDING_FIELDS, side)} }`);
      case "list":
        return `${this.declared(type.item, side)}[]`;
      case "object":
        return this.#alias(`{ ${this.#members(type.fields, side)} }`);
      case "broken":
        return "any";
      default:
        return type.kind;
    }
  }

  #members(fields: Field[], side: Side): string {
    return fields.map((field) => member(field.name, this.declared(field.type, side), isOptional(field, side))).join("");
  }

  #runFindings(): string {
    const more = "address: string; role?: string; ungrounded?: true; deferred?: true";
    return `${this.#alias(`{ ${this.#members(FINDING_FIELDS, "read")}${more} }`)}[]`;
  }

  #step(step: Step, passed: boolean): string {
    if (step.kind === "broken" || (step.kind === "check" && step.check.kind === "broken")) return "any";
    const shape = (verdicts: readonly string[], output?: string): string =>
      `{ verdict: ${literals(verdicts)}; findings: ${this.#runFindings()}; ${ownMembers(step)}${output ? `output: ${output}` : ""} }`;
    const verdicts = possibleVerdicts(step);
    if (!this.#outputs.has(step)) this.#outputs.set(step, this.#output(step));
    const output = this.#outputs.get(step);
    if (!output || passed || step.kind === "each") return this.#alias(shape(verdicts, output));
    // As a union, so that a test of the verdict makes the output certain.
    return this.#alias(
      `${shape(["pass"], output)} | ${shape(verdicts.slice(1), output === "any" ? "any" : "undefined")}`,
    );
  }

  #output(step: Step): string | undefined {
    const ofFields = (fields?: Field[]): string | undefined =>
      fields && this.declared({ kind: "object", fields }, "read");
    const ofResult = (result?: Value): string | undefined => result && this.#values([result], "exact");
    switch (step.kind) {
      case "agent":
      case "ask":
      case "until":
        return ofFields(step.output);
      case "check": {
        const one = "output" in step.check ? ofFields(step.check.output) : undefined;
        const output = one && step.check.kind === "review" ? `${one}[]` : one;
        return output && mayPassWithoutOutput(step) ? `${output} | undefined` : output;
      }
      case "flow": {
        const flow = this.#project.flows.get(step.flow.value);
        return flow && !includedFlows(this.#project, flow.steps).includes(flow) ? ofResult(flow.result) : "any";
      }
      case "steps":
        return ofResult(step.result);
      case "each":
        return `NullIfMissing<${ofResult(step.result) ?? "null"}>[]`;
      default:
        return undefined;
    }
  }

  /** One type for all of these. Maps merge, so that a key which only some have is optional. */
  #values(given: Value[], strings: "exact" | "wide"): string {
    const values = given.map(opened);
    const types = new Set<string>();
    const lists = values.filter((value) => value.kind === "list");
    const maps = values.filter((value) => value.kind === "map");
    if (lists.length > 0)
      types.add(
        `${this.#values(
          lists.flatMap((list) => list.items),
          strings,
        )}[]`,
      );
    if (maps.length > 0) {
      const byKey = new Map<string, Value[]>();
      for (const { key, value } of maps.flatMap((map) => map.entries)) {
        byKey.get(key.value)?.push(value) ?? byKey.set(key.value, [value]);
      }
      types.add(
        `{ ${[...byKey].map(([key, all]) => member(key, this.#values(all, strings), all.length < maps.length)).join("")} }`,
      );
    }
    for (const value of values) {
      if (value.kind === "text" || value.kind === "reports") types.add("string");
      if (value.kind === "constant") {
        const isExact = value.value === null || (strings === "exact" && typeof value.value === "string");
        types.add(isExact ? JSON.stringify(value.value) : typeof value.value);
      }
      if (value.kind === "expression") {
        const name = this.#functionOf(value.expression);
        types.add(name ? `Returned<typeof ${name}>` : "any");
      }
    }
    // The items of an empty list count as text, which is what such a var usually comes to hold.
    return this.#alias([...types].join(" | ") || "string");
  }

  #alias(type: string): string {
    const name = this.#aliases.get(type) ?? `$T${this.#aliases.size}`;
    this.#aliases.set(type, name);
    return name;
  }
}

function ownMembers(step: Step): string {
  if (step.kind === "agent") return "summary: string; ";
  if (step.kind === "ask" && step.output) return "note: string; ";
  if (step.kind === "ask") return `answer: ${literals(step.options ?? ["approve", "reject"])}; note: string; `;
  if (step.kind === "until") return "code: number; stdout: string; stderr: string; ";
  if (step.kind !== "check") return "";
  return `rounds: number; ${step.check.kind === "run" ? "code: number; stdout: string; stderr: string; " : ""}`;
}

function isOptional(field: Field, side: Side): boolean {
  return side === "given" ? mayBeLeftOut(field) : field.optional && field.default === undefined;
}

function member(name: string, type: string, optional: boolean): string {
  return `${JSON.stringify(name)}${optional ? "?" : ""}: ${type}; `;
}

function literals(values: readonly (string | number)[]): string {
  return values.map((value) => JSON.stringify(value)).join(" | ") || "never";
}
