/** What TypeScript accepts but an author never means, such as the word "undefined" in a prompt. */
import { ts } from "ts-morph";
import { constantCondition, forbiddenExpression, typeMismatch } from "../../../diagnostics/catalogue/expressions.ts";
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import { isReserved, METHOD_PREFIX } from "../syntax.ts";
import { cannotPick } from "./mismatch.ts";
import { enumValues, MISSING, mayBe, membersOf, type Typed } from "./typed.ts";

const { SyntaxKind, TypeFlags } = ts;
const UNKNOWN = TypeFlags.Any | TypeFlags.Never;

export function findTrap(typed: Typed): Diagnostic | undefined {
  const search = (node: ts.Node): Diagnostic | undefined => ts.forEachChild(node, search) ?? trapAt(typed, node);
  return search(typed.root) ?? unmetDemand(typed);
}

function unmetDemand(typed: Typed): Diagnostic | undefined {
  const { root, unit } = typed;
  if (unit.demand.kind === "anything" || unit.demand.kind === "declared") return undefined;
  const type = typed.typeOf(root);
  if (unit.demand.kind === "condition") return membersOf(type).every(isTruthy) ? alwaysTrue(typed, root) : undefined;
  if (mayBe(type, MISSING)) return typed.missing(root, "value");
  if (unit.demand.kind === "text" || mayBe(type, UNKNOWN) || membersOf(type).every((member) => typed.itemOf(member))) {
    return undefined;
  }
  const hint = mayBe(type, TypeFlags.StringLike)
    ? `To go through its lines, write: ${typed.textOf(root)}.split('\\n')`
    : undefined;
  return typeMismatch(typed.spanOf(root), {
    problem: `"each" needs a list, but ${typed.textOf(root)} is ${typed.describe(type)}.`,
    hint,
  });
}

function trapAt(typed: Typed, node: ts.Node): Diagnostic | undefined {
  if (ts.isTemplateSpan(node)) return unfitForText(typed, node.expression);
  if (ts.isConditionalExpression(node)) return testedList(typed, node.condition);
  if (ts.isElementAccessExpression(node)) return unsafeKey(typed, node);
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression))
    return listTrap(typed, node, node.expression);
  if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.ExclamationToken)
    return testedList(typed, node.operand);
  if (!ts.isBinaryExpression(node)) return undefined;
  switch (node.operatorToken.kind) {
    case SyntaxKind.PlusToken:
      return unfitForText(typed, node.left) ?? unfitForText(typed, node.right);
    case SyntaxKind.AmpersandAmpersandToken:
    case SyntaxKind.BarBarToken:
      return testedList(typed, node.left) ?? (isTested(typed, node) ? testedList(typed, node.right) : undefined);
    case SyntaxKind.EqualsEqualsEqualsToken:
    case SyntaxKind.ExclamationEqualsEqualsToken:
      return wrongNothing(typed, node.left, node.right) ?? wrongNothing(typed, node.right, node.left);
    default:
      return undefined;
  }
}

function unfitForText(typed: Typed, node: ts.Node): Diagnostic | undefined {
  const type = typed.typeOf(node);
  if (mayBe(type, MISSING)) return typed.missing(node, "value");
  if (!mayBe(type, TypeFlags.Object)) return undefined;
  return typeMismatch(typed.spanOf(node), {
    problem: `${typed.textOf(node)} is ${typed.describe(type)}, which cannot be joined to text.`,
    hint: "Give it a ${{ }} of its own, where it becomes JSON, or use join(', ') on a list of texts.",
  });
}

function listTrap(
  typed: Typed,
  call: ts.CallExpression,
  { name, expression }: ts.PropertyAccessExpression,
): Diagnostic | undefined {
  const method = name.text.slice(METHOD_PREFIX.length);
  if (method !== "join" && (method !== "toSorted" || call.arguments.length > 0)) return undefined;
  const item = typed.typeOf(expression).getNonNullableType().getNumberIndexType();
  if (!item || !mayBe(item, TypeFlags.Object | (method === "join" ? 0 : TypeFlags.NumberLike))) return undefined;
  return typeMismatch(typed.spanOf(name), {
    problem: `${method} treats items as text, but an item of ${typed.textOf(expression)} is ${typed.describe(item)}.`,
    hint:
      method === "join"
        ? "Pick a field first, as in: map((it) => it.title).join(', ')"
        : "Say how to compare, as in: toSorted((a, b) => a - b)",
  });
}

/** TypeScript lets any text pick from an object that is written in place, and that text could be "constructor". */
function unsafeKey(typed: Typed, access: ts.ElementAccessExpression): Diagnostic | undefined {
  const key = access.argumentExpression;
  const members = membersOf(typed.typeOf(key));
  const isFreeText = members.some((member) => mayBe(member, TypeFlags.StringLike) && !member.isStringLiteral());
  // `any` stands for a value whose own mistake has been reported.
  if (isFreeText && !mayBe(typed.typeOf(access.expression), TypeFlags.Any)) return cannotPick(typed, access);
  const name = members.flatMap((member) => (member.isStringLiteral() ? member.value : [])).find(isReserved);
  const hint = "JavaScript keeps that name for itself. Choose another.";
  return name === undefined
    ? undefined
    : forbiddenExpression(typed.spanOf(key), { deed: `use the name ${name}`, hint });
}

/** `==` is strict, so `null` does not match a missing value, nor `undefined` a null. */
function wrongNothing(typed: Typed, subject: ts.Node, nothing: ts.Node): Diagnostic | undefined {
  const isNull = nothing.kind === SyntaxKind.NullKeyword;
  if (!isNull && !(ts.isIdentifier(nothing) && nothing.text === "undefined")) return undefined;
  const [written, other] = isNull ? [TypeFlags.Null, TypeFlags.Undefined] : [TypeFlags.Undefined, TypeFlags.Null];
  const type = typed.typeOf(subject);
  if (mayBe(type, written) || !mayBe(type, other)) return undefined;
  const right = isNull ? "undefined" : "null";
  return typeMismatch(typed.spanOf(nothing), {
    problem: `When ${typed.textOf(subject)} is missing it is ${right}, which does not equal ${typed.textOf(nothing)}.`,
    hint: `Compare it with ${right}.`,
  });
}

/** Whether only the truth of the node's value matters. */
function isTested(typed: Typed, node: ts.Node): boolean {
  if (node === typed.root) return typed.unit.demand.kind === "condition";
  const { parent } = node;
  if (ts.isConditionalExpression(parent)) return parent.condition === node;
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === SyntaxKind.ExclamationToken;
  const isLogic =
    ts.isBinaryExpression(parent) &&
    [SyntaxKind.AmpersandAmpersandToken, SyntaxKind.BarBarToken].includes(parent.operatorToken.kind);
  return (isLogic || ts.isParenthesizedExpression(parent)) && isTested(typed, parent);
}

/** An empty list counts as true. */
function testedList(typed: Typed, node: ts.Node): Diagnostic | undefined {
  return membersOf(typed.typeOf(node)).every((member) => typed.itemOf(member)) ? alwaysTrue(typed, node) : undefined;
}

function isTruthy(type: ts.Type): boolean {
  return mayBe(type, TypeFlags.Object) || (type.isStringLiteral() && type.value !== "");
}

function alwaysTrue(typed: Typed, node: ts.Node): Diagnostic {
  const type = typed.typeOf(node);
  const subject = typed.textOf(node);
  const [value] = ts.isStringLiteralLike(node) ? [] : (enumValues(type) ?? []);
  const isStep = typed.meaningOf(node)?.kind === "step";
  const test = typed.itemOf(type) ? ".length > 0" : isStep ? ".verdict == 'pass'" : value && ` == '${value}'`;
  const described = isStep ? "the result of a step that has always run by now" : typed.describe(type);
  return constantCondition(typed.spanOf(node), { subject, type: described, instead: test && subject + test });
}
