/** YAML values and expressions as functions of the names that they read. */
import type { Entries, Expression, Value } from "../../resolve/model.ts";
import { type Code, list, literal, object, quote, wrap } from "./code.ts";
import { translate } from "./expression.ts";
import type { Script } from "./script.ts";

/** The script that is being written, and the names that an expression can read at this point in it. */
export interface ScriptScope {
  script: Script;
  names: readonly string[];
}

export const FLOW_NAMES = ["services", "outcome", "inputs", "state", "steps", "deferred", "run", "change"];

class Reader {
  readonly #script: Script;
  readonly read = new Set<string>();

  constructor(script: Script) {
    this.#script = script;
  }

  expression({ source }: Expression): string {
    const { code, names, vars } = translate(source);
    for (const name of names) this.read.add(name);
    for (const name of vars === "all" ? Object.keys(this.#script.project.settings.vars) : vars) {
      this.#script.vars.add(name);
    }
    return code;
  }

  value(value: Value): Code {
    switch (value.kind) {
      case "constant":
        return typeof value.value === "string" ? textCode(this.#script, value.value) : literal(value.value);
      case "expression":
        return this.expression(value.expression);
      case "text":
        return this.#script.call("asText", ...this.#lines(value.parts));
      case "list":
        return list(value.items.map((item) => this.value(item)));
      case "map":
        return this.entries(value.entries, (item) => this.value(item));
      case "reports":
        this.read.add("steps");
        return this.#script.call("reportsOf", "steps", literal(value.units));
    }
  }

  /** The pieces of one line of the text stand together on one line of the script. */
  #lines(parts: readonly (string | Expression)[]): string[] {
    const lines: string[][] = [[]];
    for (const part of parts.flatMap<string | Expression>((part) =>
      typeof part === "string" ? linesOf(part) : part,
    )) {
      lines.at(-1)?.push(typeof part === "string" ? quote(part) : this.expression(part));
      if (typeof part === "string" && part.endsWith("\n")) lines.push([]);
    }
    return lines.filter((pieces) => pieces.length > 0).map((pieces) => pieces.join(", "));
  }

  text(value: Value): Code {
    const isText = value.kind === "text" || (value.kind === "constant" && typeof value.value === "string");
    return isText ? this.value(value) : this.#script.call("asText", this.value(value));
  }

  entries(entries: Entries, each: (value: Value) => Code): Code {
    return object(entries.map(({ key, value }): [string, Code] => [key.value, each(value)]));
  }
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)(?!\n)/);
}

/** Constant text, one line of it to a line of the script. */
export function textCode(script: Script, text: string): Code {
  const lines = linesOf(text);
  return lines.length > 1 ? script.call("asText", ...lines.map(quote)) : quote(text);
}

function arrow({ script, names }: ScriptScope, write: (reader: Reader) => Code): Code {
  const reader = new Reader(script);
  const body = write(reader);
  const used = [...new Set(names)].filter((name) => reader.read.has(name));
  const head = used.length === 0 ? "() => " : `({ ${used.join(", ")} }) => `;
  const isObject = (typeof body === "string" ? body : body.open).startsWith("{");
  return isObject ? wrap(`${head}(`, body, ")") : wrap(head, body);
}

export function expressionCode(scope: ScriptScope, expression: Expression | undefined): Code | undefined {
  return expression && arrow(scope, (reader) => reader.expression(expression));
}

export function valueCode(scope: ScriptScope, value: Value | undefined): Code | undefined {
  return value && arrow(scope, (reader) => reader.value(value));
}

/** For a value that must come out as text, whatever its type. */
export function textValueCode(scope: ScriptScope, value: Value | undefined): Code | undefined {
  return value && arrow(scope, (reader) => reader.text(value));
}

export function entriesCode(scope: ScriptScope, entries: Entries, as: "value" | "text" = "value"): Code | undefined {
  if (entries.length === 0) return undefined;
  return arrow(scope, (reader) => reader.entries(entries, (value) => reader[as](value)));
}
