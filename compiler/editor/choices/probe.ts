/** Asks the compiler's type checker about an expression that stands in no file. */
import { ts } from "ts-morph";
import { bind } from "../../check/expressions/names.ts";
import type { Scope } from "../../check/expressions/scope.ts";
import { FINDING_FIELDS } from "../../check/expressions/shapes.ts";
import { METHOD_PREFIX, syntaxOf } from "../../check/expressions/syntax.ts";
import { programOf } from "../../check/expressions/types/index.ts";
import { type Bound, writeProgram } from "../../check/expressions/types/program.ts";
import { membersOf, Typed } from "../../check/expressions/types/typed.ts";
import { startOf } from "../../diagnostics/diagnostic.ts";
import type { Expression, Field, Project, Step, Type } from "../../resolve/model.ts";
import { finished } from "./unfinished.ts";

const NOWHERE = startOf({ file: "" });
/** How many levels of objects a type is spelt out to. */
const SHOWN_DEPTH = 2;

/** An expression's place in a project. The types of results and conditions come from the `sound` expressions. */
export interface Setting {
  project: Project;
  scope: Scope;
  sound: Bound[];
}

export interface Probed {
  typed: Typed;
  node: ts.Node;
}

function expressionOf(source: string): Expression {
  return { source, span: NOWHERE, spanAt: () => NOWHERE };
}

/** The names that the start of an expression reads from outside itself. */
export function freeNames(start: string): string[] {
  const syntax = syntaxOf(expressionOf(finished(start)));
  return syntax.kind === "valid" ? syntax.reads.map(({ name }) => name) : [];
}

/** The operand that the start of an expression ends in. Nothing if its syntax or a name is wrong. */
export function probe({ project, scope, sound }: Setting, start: string): Probed | undefined {
  const expression = expressionOf(finished(start));
  const syntax = syntaxOf(expression);
  if (syntax.kind !== "valid") return undefined;
  const outcomes = syntax.reads.map((read) => bind(read, expression, scope, project.settings));
  const bindings = outcomes.filter((outcome) => "meaning" in outcome);
  if (bindings.length < outcomes.length) return undefined;

  const site: Bound = { ...syntax, expression, scope, demand: { kind: "anything" }, bindings };
  const { declarations, units } = writeProgram(project, [...sound, site]);
  const unit = units.at(-1);
  const { file, program } = programOf(declarations.program(declarations.neededBy([unit?.name ?? ""])));
  const declaration = file.statements.filter(ts.isFunctionDeclaration).find(({ name }) => name?.text === unit?.name);
  if (!unit || !declaration) return undefined;
  const typed = new Typed(unit, declaration, program.getTypeChecker());
  const smallest = (node: ts.Node): ts.Node | undefined => {
    const isMemberName = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    return (
      ts.forEachChild(node, smallest) ?? (!isMemberName && typed.rangeOf(node).end === start.length ? node : undefined)
    );
  };
  const node = smallest(typed.root);
  return node && { typed, node };
}

/** The types of several operands that could each follow the start of an expression. */
export function typesOf(setting: Setting, start: string, operands: string[]): string[] | undefined {
  const { typed, node } = probe(setting, `${start}[${operands.join(", ")}]`) ?? {};
  if (!typed || !node || !ts.isArrayLiteralExpression(node)) return undefined;
  return node.elements.map((element) => textOfType(typed, typed.typeOf(element)));
}

/** The checker's own text would show the aliases that it was given. */
export function textOfType(typed: Typed, type: ts.Type, depth = SHOWN_DEPTH): string {
  const members = membersOf(type).toSorted((one, other) => missingRank(one) - missingRank(other));
  const texts = [...new Set(members.map((member) => textOfMember(typed, member, depth)))];
  return texts.join(" | ").replace(/false \| true|true \| false/, "boolean");
}

function missingRank({ flags }: ts.Type): number {
  return flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Null) ? 1 : 0;
}

function textOfMember(typed: Typed, type: ts.Type, depth: number): string {
  const { checker } = typed;
  const item = typed.itemOf(type);
  if (item) {
    const text = textOfType(typed, item, depth);
    return item.isUnion() && text !== "boolean" ? `(${text})[]` : `${text}[]`;
  }
  const [signature] = type.getCallSignatures();
  if (signature) {
    const parameters = signature.parameters.map(({ name }) => name).join(", ");
    return `(${parameters}) => ${textOfType(typed, signature.getReturnType(), depth - 1)}`;
  }
  if (!(type.flags & ts.TypeFlags.Object)) return checker.typeToString(type);
  if (isFinding(type)) return "finding";
  if (depth <= 0) return "{ … }";
  const fields = type
    .getProperties()
    .map((field) => `${field.name}: ${textOfType(typed, checker.getTypeOfSymbol(field), depth - 1)}`);
  return fields.length === 0 ? "{}" : `{ ${fields.join("; ")} }`;
}

function isFinding(type: ts.Type): boolean {
  return FINDING_FIELDS.every(({ name }) => type.getProperty(name));
}

/** The fields, then the methods, with the type of each. */
export function membersWithTypes({ typed, node }: Probed): { name: string; isMethod: boolean; type: string }[] {
  const members = typed.typeOf(node).getNonNullableType().getApparentProperties();
  return members
    .map((member) => ({
      name: member.name.replace(METHOD_PREFIX, ""),
      isMethod: member.name.startsWith(METHOD_PREFIX),
      type: textOfType(typed, typed.checker.getTypeOfSymbol(member)),
    }))
    .sort((one, other) => Number(one.isMethod) - Number(other.isMethod));
}

/** The fields that an author declared for an operand, which have a description and a place. */
export function declaredFields({ typed, node }: Probed): Field[] {
  const type = declaredType(typed, node);
  return type?.kind === "object" ? type.fields : [];
}

function declaredType(typed: Typed, node: ts.Node): Type | undefined {
  const meaning = typed.meaningOf(node);
  if (meaning?.kind === "field") return meaning.field.type;
  if (meaning?.kind === "fields") return { kind: "object", fields: meaning.fields };
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return undefined;

  const name = ts.isPropertyAccessExpression(node) ? node.name.text : node.argumentExpression.getText().slice(1, -1);
  const step = typed.meaningOf(node.expression);
  if (step?.kind === "step") return name === "output" ? outputOf(step.step) : undefined;
  const owner = declaredType(typed, node.expression);
  if (owner?.kind === "list") return ts.isElementAccessExpression(node) ? owner.item : undefined;
  return owner?.kind === "object" ? owner.fields.find((field) => field.name === name)?.type : undefined;
}

function outputOf(step: Step): Type | undefined {
  const owner = step.kind === "check" ? step.check : step;
  const one: Type | undefined =
    "output" in owner && owner.output ? { kind: "object", fields: owner.output } : undefined;
  return one && owner.kind === "review" ? { kind: "list", item: one } : one;
}
