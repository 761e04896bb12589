import { ts } from "ts-morph";
import { maybeUndefined } from "../../../diagnostics/catalogue/expressions.ts";
import type { Diagnostic, Span } from "../../../diagnostics/diagnostic.ts";
import { mayPassWithoutOutput } from "../../needed-outputs.ts";
import type { Meaning } from "../names.ts";
import { excerpt } from "../refusals.ts";
import { METHOD_PREFIX, type Range } from "../syntax.ts";
import type { Unit } from "./program.ts";

const MOST_NAMED = 8;

export function membersOf(type: ts.Type): ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

export function mayBe(type: ts.Type, flags: ts.TypeFlags): boolean {
  return membersOf(type).some((member) => (member.flags & flags) !== 0);
}

export const MISSING = ts.TypeFlags.Undefined | ts.TypeFlags.Null;

/** The values of an enum of texts, or nothing if the type allows other text too. */
export function enumValues(type: ts.Type): string[] | undefined {
  const members = membersOf(type).filter((member) => !mayBe(member, MISSING));
  return members.length > 0 && members.every((member) => member.isStringLiteral())
    ? members.map(({ value }) => value)
    : undefined;
}

/** One expression as TypeScript sees it, and the way back from there to the author's text. */
export class Typed {
  readonly unit: Unit;
  readonly checker: ts.TypeChecker;
  readonly declaration: ts.FunctionDeclaration;
  readonly statement: ts.ReturnStatement;
  readonly root: ts.Expression;
  readonly #origin: number;

  constructor(unit: Unit, declaration: ts.FunctionDeclaration, checker: ts.TypeChecker) {
    this.unit = unit;
    this.checker = checker;
    this.declaration = declaration;
    this.statement = declaration.body?.statements.at(-1) as ts.ReturnStatement;
    const brackets = this.statement.expression as ts.ParenthesizedExpression;
    this.root = brackets.expression;
    this.#origin = brackets.getStart() + 1;
  }

  typeOf(node: ts.Node): ts.Type {
    return this.checker.getTypeAtLocation(node);
  }

  spanOf(node: ts.Node): Span {
    const { start, end } = this.rangeOf(node);
    return this.unit.expression.spanAt(start, end - start);
  }

  textOf(node: ts.Node): string {
    const { start, end } = this.rangeOf(node);
    return excerpt(this.unit.expression.source.slice(start, end));
  }

  /** What the node stands for, if it is exactly a name such as `steps.build`. */
  meaningOf(node: ts.Node): Meaning | undefined {
    const { start, end } = this.rangeOf(node);
    return this.unit.bindings.find((binding) => binding.start === start && binding.end === end)?.meaning;
  }

  itemOf(type: ts.Type): ts.Type | undefined {
    return this.checker.isArrayType(type) ? type.getNumberIndexType() : undefined;
  }

  /** The names that every member of the type has. */
  namesOf(type: ts.Type): { fields: string[]; methods: string[] } {
    const names = type
      .getNonNullableType()
      .getApparentProperties()
      .map(({ name }) => name);
    return {
      fields: names.filter((name) => !name.startsWith(METHOD_PREFIX)),
      methods: names.flatMap((name) => (name.startsWith(METHOD_PREFIX) ? name.slice(METHOD_PREFIX.length) : [])),
    };
  }

  describe(type: ts.Type): string {
    const present = membersOf(type).filter((member) => !mayBe(member, MISSING));
    const words = [...new Set(present.map((member) => this.#describeOne(member)))];
    return (words.length > MOST_NAMED ? [...words.slice(0, MOST_NAMED), "more"] : words).join(" or ") || "nothing";
  }

  /** `use` says what was to be done with the value, which decides the hint. */
  missing(node: ts.Node, use: "read" | "value"): Diagnostic {
    const subject = this.textOf(node);
    const type = this.typeOf(node).getNonNullableType();
    const { cause, test } = this.#whyMissing(node);
    const fallback = this.itemOf(type)
      ? "[]"
      : mayBe(type, ts.TypeFlags.NumberLike)
        ? "0"
        : mayBe(type, ts.TypeFlags.BooleanLike)
          ? "false"
          : "''";
    const hint = use === "read" ? `Write "?." after ${subject}` : `Give a fallback, as in ${subject} ?? ${fallback}`;
    return maybeUndefined(this.spanOf(node), {
      subject,
      cause,
      hint: `${hint}${test ? `, or test "if: ${test}" first` : ""}.`,
    });
  }

  #whyMissing(node: ts.Node): { cause?: string; test?: string } {
    const text = this.textOf(node);
    const meaning = this.meaningOf(node);
    if (meaning?.kind === "step") return { cause: `"${meaning.step.id}" may not have run`, test: text };
    if (meaning?.kind === "field") return { cause: "it is optional", test: `${text} != undefined` };
    if (ts.isElementAccessExpression(node) && mayBe(this.typeOf(node.argumentExpression), ts.TypeFlags.NumberLike)) {
      return { cause: "there may be no item at that position" };
    }
    if (!ts.isPropertyAccessExpression(node)) return {};

    const owner = this.meaningOf(node.expression);
    if (owner?.kind === "step" && node.name.text === "output") {
      if (mayPassWithoutOutput(owner.step))
        return { cause: 'a step with "paths" or "severity" can pass without it', test: text };
      if (!owner.passed) return { cause: `"${owner.step.id}" may not have passed`, test: text };
    }
    if (mayBe(this.typeOf(node.expression), MISSING)) return this.#whyMissing(node.expression);
    return (this.checker.getSymbolAtLocation(node)?.flags ?? 0) & ts.SymbolFlags.Optional
      ? { cause: "it is optional" }
      : {};
  }

  #describeOne(type: ts.Type): string {
    if (type.isStringLiteral() || type.isNumberLiteral()) return JSON.stringify(type.value);
    if (mayBe(type, ts.TypeFlags.StringLike)) return "text";
    if (mayBe(type, ts.TypeFlags.NumberLike)) return "a number";
    if (mayBe(type, ts.TypeFlags.BooleanLike)) return "true or false";
    if (!mayBe(type, ts.TypeFlags.Object)) return "nothing";
    if (this.itemOf(type)) return "a list";
    if (type.getCallSignatures().length > 0) return "a function";
    return type.getSymbol()?.name === "RegExp" ? "a regular expression" : "an object";
  }

  /** In the expression's source. */
  rangeOf(node: ts.Node): Range {
    const offset = (position: number): number => this.unit.sourceOffset(position - this.#origin);
    return { start: offset(node.getStart()), end: offset(node.end) };
  }
}
