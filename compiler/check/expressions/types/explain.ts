/** Rewords TypeScript's errors in the author's terms. */
import { ts } from "ts-morph";
import {
  circularResult,
  forbiddenExpression,
  impossibleValue,
  typeMismatch,
  unknownField,
  unknownMethod,
} from "../../../diagnostics/catalogue/expressions.ts";
import type { Diagnostic } from "../../../diagnostics/diagnostic.ts";
import { METHOD_PREFIX } from "../syntax.ts";
import { cannotPick, explainMismatch } from "./mismatch.ts";
import { enumValues, MISSING, mayBe, type Typed } from "./typed.ts";

type Explainer = (typed: Typed, node: ts.Node) => Diagnostic | undefined;

/** By TypeScript's error codes. Causes come before the errors that they can bring on. */
const EXPLAINERS: [number[], Explainer][] = [
  [[2339, 2551, 7015, 7053, 2538], badAccess],
  [[2531, 2532, 2533, 18047, 18048, 18049], possiblyMissing],
  [[2367, 2839], neverEqual],
  [[2362, 2363], (typed, node) => badOperands(typed, node.parent)],
  [[2365], badOperands],
  [[2461, 2488, 2698], badSpread],
  [[2554, 2555], badArgumentCount],
  [[2353, 2561], extraField],
  [[2345, 2769], badArgument],
  [[2322, 2559, 2739, 2740, 2741, 2820], badValue],
];
const CIRCULAR = [7022, 7023, 7024];
const UNTYPED_PARAMETER = 7006;
const UNTYPED_KEY = 7053;

const INSTEAD: Record<string, string> = {
  contains: "Use includes.",
  forEach: "Use map, some or every.",
  length: "length is not a method. Leave out the brackets.",
  localeCompare: "Compare with < and >, which give the same answer on every machine.",
  push: "Make a new list: [...list, item]",
  reverse: "Use toReversed, which leaves the list as it is.",
  sort: "Use toSorted, which leaves the list as it is.",
  splice: "Use toSpliced, which leaves the list as it is.",
};

/** The one error that is most likely the cause of all. Those in the conditions before it belong to other units. */
export function explainErrors(typed: Typed, errors: ts.Diagnostic[]): Diagnostic | undefined {
  if (errors.some(({ code }) => CIRCULAR.includes(code))) return circularResult(typed.spanOf(typed.root), {});
  const own = errors.filter((error) => (error.start ?? 0) >= typed.statement.getStart() && !isEcho(typed, error));
  for (const [codes, explain] of EXPLAINERS) {
    const error = own.find(({ code }) => codes.includes(code));
    const explained = error && explain(typed, nodeOf(typed, error));
    if (explained) return explained;
  }
  const [first] = own;
  if (!first) return undefined;
  const [problem = ""] = ts
    .flattenDiagnosticMessageText(first.messageText, "\n")
    .replaceAll(METHOD_PREFIX, "")
    .split("\n");
  return typeMismatch(typed.spanOf(nodeOf(typed, first)), { problem });
}

/** Whether TypeScript only objects to an `any`, which stands for a value whose own mistake has been reported. */
function isEcho(typed: Typed, error: ts.Diagnostic): boolean {
  const node = nodeOf(typed, error);
  const isAny = (value: ts.Node | undefined): boolean =>
    value !== undefined && mayBe(typed.typeOf(value), ts.TypeFlags.Any);
  if (error.code === UNTYPED_PARAMETER) return isAny(ts.findAncestor(node, ts.isCallExpression)?.expression);
  return error.code === UNTYPED_KEY && ts.isElementAccessExpression(node) && isAny(node.argumentExpression);
}

/** The smallest node that holds the error. */
function nodeOf(typed: Typed, { start = 0, length = 0 }: ts.Diagnostic): ts.Node {
  const within = (node: ts.Node): ts.Node | undefined =>
    node.getStart() <= start && start + length <= node.end ? (ts.forEachChild(node, within) ?? node) : undefined;
  return within(typed.root) ?? typed.root;
}

function badAccess(typed: Typed, node: ts.Node): Diagnostic | undefined {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node)
    return unknownMember(typed, parent.expression, node, parent.name.text);
  const access = ts.isElementAccessExpression(parent) && parent.argumentExpression === node ? parent : node;
  if (!ts.isElementAccessExpression(access)) return undefined;

  const { expression: owner, argumentExpression: key } = access;
  const keyType = typed.typeOf(key);
  if (mayBe(keyType, MISSING)) return typed.missing(key, "value");
  const { fields } = typed.namesOf(typed.typeOf(owner));
  const stray = enumValues(keyType)?.find((name) => !fields.includes(name));
  return stray === undefined ? cannotPick(typed, access) : unknownMember(typed, owner, key, stray);
}

function unknownMember(typed: Typed, ownerNode: ts.Node, nameNode: ts.Node, written: string): Diagnostic {
  const type = typed.typeOf(ownerNode);
  const owner = typed.textOf(ownerNode);
  const span = typed.spanOf(nameNode);
  const { fields, methods } = typed.namesOf(type);
  if (written.startsWith(METHOD_PREFIX)) {
    const name = written.slice(METHOD_PREFIX.length);
    const hint = Object.hasOwn(INSTEAD, name)
      ? INSTEAD[name]
      : methods.length === 0 && fields.length > 0
        ? `It has ${fields.join(", ")}.`
        : undefined;
    return unknownMethod(span, { owner, type: typed.describe(type), name, known: methods, hint });
  }
  if (methods.includes(written)) {
    return forbiddenExpression(span, {
      deed: `use the method ${written} without calling it`,
      hint: `Write ${written}(…).`,
    });
  }
  return unknownField(span, { owner, name: written, known: fields, hint: fieldHint(typed, ownerNode, written) });
}

function fieldHint(typed: Typed, owner: ts.Node, name: string): string | undefined {
  const type = typed.typeOf(owner).getNonNullableType();
  const meaning = typed.meaningOf(owner);
  const text = typed.textOf(owner);
  if (meaning?.kind === "step") {
    const { step } = meaning;
    if (name === "output" && step.kind === "flow") return `The flow "${step.flow.value}" has no "result".`;
    if (name === "output" && step.kind === "steps") return 'Give that step a "result".';
    if (name === "output" && step.kind === "agent") return `Declare that step's "output", or read ${text}.summary.`;
    const output = type.getProperty("output");
    const isInOutput = output && typed.namesOf(typed.checker.getTypeOfSymbol(output)).fields.includes(name);
    return isInOutput ? `Did you mean ${text}.output.${name}?` : undefined;
  }
  if (typed.itemOf(type)?.getProperty(name)) return `It is a list. Write ${text}.map((it) => it.${name}).`;
  return mayBe(type, ts.TypeFlags.Object) && !typed.itemOf(type) ? undefined : `It is ${typed.describe(type)}.`;
}

function possiblyMissing(typed: Typed, node: ts.Node): Diagnostic {
  const { parent } = node;
  return typed.missing(
    node,
    ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent) ? "read" : "value",
  );
}

function neverEqual(typed: Typed, node: ts.Node): Diagnostic | undefined {
  if (!ts.isBinaryExpression(node)) return undefined;
  const [subject, other] = ts.isStringLiteralLike(node.left) ? [node.right, node.left] : [node.left, node.right];
  const known = enumValues(typed.typeOf(subject));
  if (known && ts.isStringLiteralLike(other)) {
    return impossibleValue(typed.spanOf(other), { subject: typed.textOf(subject), value: other.text, known });
  }
  const isCollection = mayBe(typed.typeOf(other), ts.TypeFlags.Object);
  return typeMismatch(typed.spanOf(node), {
    problem: `${sides(typed, node)}, so they are never equal.`,
    hint: isCollection
      ? "Lists and objects do not compare by content. Compare a length or a field."
      : '"==" never converts one type into another.',
  });
}

function badOperands(typed: Typed, operation: ts.Node): Diagnostic | undefined {
  if (!ts.isBinaryExpression(operation)) return undefined;
  const types = [operation.left, operation.right].map((side) => typed.typeOf(side));
  const hint = types.some((type) => typed.itemOf(type))
    ? "To count a list, read its length. To join two, write [...one, ...other]."
    : "To read text as a number, put + before it.";
  return typeMismatch(typed.spanOf(operation), {
    problem: `${sides(typed, operation)}, so "${operation.operatorToken.getText()}" cannot take them.`,
    hint,
  });
}

function sides(typed: Typed, { left, right }: ts.BinaryExpression): string {
  const side = (node: ts.Node): string =>
    `${typed.textOf(node)} is ${typed.describe(typed.checker.getBaseTypeOfLiteralType(typed.typeOf(node)))}`;
  return `${side(left)} and ${side(right)}`;
}

function badSpread(typed: Typed, node: ts.Node): Diagnostic {
  const spread = ts.isSpreadAssignment(node) ? node.expression : node;
  const type = typed.typeOf(spread);
  if (mayBe(type, MISSING)) return typed.missing(spread, "value");
  return typeMismatch(typed.spanOf(spread), {
    problem: `${typed.textOf(spread)} is ${typed.describe(type)}, which cannot be spread here.`,
  });
}

function badArgumentCount(typed: Typed, node: ts.Node): Diagnostic | undefined {
  const call = ts.findAncestor(node.parent, ts.isCallExpression);
  const signature = call && typed.typeOf(call.expression).getNonNullableType().getCallSignatures().at(-1);
  if (!call || !signature) return undefined;
  const names = signature
    .getDeclaration()
    .parameters.map(({ name, questionToken }) => name.getText() + (questionToken ? "?" : ""));
  const method = methodName(call);
  return typeMismatch(typed.spanOf(node), {
    problem: `${method} is given the wrong number of arguments.`,
    hint: `It is called as ${method}(${names.join(", ")}).`,
  });
}

function badArgument(typed: Typed, node: ts.Node): Diagnostic | undefined {
  const call = ts.findAncestor(node.parent, ts.isCallExpression);
  if (!call) return undefined;
  const label = `The argument of ${methodName(call)}`;
  const argument = call.arguments.find((given) => given.pos <= node.pos && node.end <= given.end) ?? call.arguments[0];
  const wanted = argument && typed.checker.getContextualType(argument);
  if (!argument || !wanted) return undefined;
  if (!ts.isArrowFunction(argument) || wanted.getNonNullableType().getCallSignatures().length === 0) {
    return explainMismatch(typed, argument, wanted, label);
  }
  return typeMismatch(typed.spanOf(argument), {
    problem: `${label} takes or gives something other than that method needs.`,
  });
}

function extraField(typed: Typed, node: ts.Node): Diagnostic | undefined {
  const literal = ts.findAncestor(node, ts.isObjectLiteralExpression);
  const wanted = literal && typed.checker.getContextualType(literal);
  const owner = "The object that is needed here";
  return (
    wanted && unknownField(typed.spanOf(node), { owner, name: typed.textOf(node), known: typed.namesOf(wanted).fields })
  );
}

function badValue(typed: Typed, node: ts.Node): Diagnostic | undefined {
  const callback = ts.findAncestor(node, ts.isArrowFunction);
  const wantedOfCallback = callback && ts.isExpression(callback.body) && typed.checker.getContextualType(callback.body);
  if (wantedOfCallback) return explainMismatch(typed, callback.body, wantedOfCallback, "What this function gives");
  const { demand } = typed.unit;
  const { type } = typed.declaration;
  return demand.kind === "declared" && type
    ? explainMismatch(typed, typed.root, typed.typeOf(type), demand.label)
    : undefined;
}

function methodName({ expression }: ts.CallExpression): string {
  return ts.isPropertyAccessExpression(expression) ? expression.name.text.slice(METHOD_PREFIX.length) : "";
}
