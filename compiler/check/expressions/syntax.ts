/**
 * The subset of JavaScript that an expression may use. Whatever is not named here is refused. Functions are never
 * values: only a method can be called, and only a method can be given an arrow function or a regular expression.
 */
import {
  type AnyNode,
  type ArrowFunctionExpression,
  type CallExpression,
  type Comment,
  type MemberExpression,
  parseExpressionAt,
} from "acorn";
import type { Expression } from "../../resolve/model.ts";

export interface Range {
  start: number;
  end: number;
}

/** A use of a name that the expression does not bind itself. */
export interface Read extends Range {
  name: string;
  /** The `a` of `steps.a` or `steps['a']`, and where that whole access ends. */
  member?: Range & { name: string; accessEnd: number };
  /** Whether a step's `output` or `answer`, if that is what it reads, would be missed. */
  needsOutput: boolean;
  /** It stands as `{ name }`. */
  shorthand: boolean;
}

export type Refusal =
  | "assignment"
  | "call"
  | "callback"
  | "comment"
  | "construct"
  | "function"
  | "global-pattern"
  | "operator"
  | "pattern"
  | "reserved"
  | "too-deep";

export type Syntax =
  | { kind: "valid"; reads: Read[]; methods: Range[]; looseEquals: Range[] }
  | (Range & { kind: "invalid"; reason: string })
  | (Range & { kind: "refused"; refusal: Refusal });

/** The type checker knows methods only under this prefix, which only a call is given. */
export const METHOD_PREFIX = "method$";

/** TypeScript recurses over an expression, so its depth needs a limit. */
export const MAX_EXPRESSION_DEPTH = 100;

const OPERATORS = new Set("! + - * / % ** < <= > >= == != === !== && || ??".split(" "));
const TAKE_PATTERNS = new Set(["match", "search", "split", "replace", "replaceAll"]);

const parsed = new WeakMap<Expression, Syntax>();

export function syntaxOf(expression: Expression): Syntax {
  const syntax = parsed.get(expression) ?? analyse(expression.source);
  parsed.set(expression, syntax);
  return syntax;
}

/** Names that lead to a prototype, even on plain data. */
export function isReserved(name: string): boolean {
  return name in Object.prototype || name === "prototype" || name.startsWith(METHOD_PREFIX);
}

function analyse(source: string): Syntax {
  const walk = new Walk(source);
  try {
    const options = {
      ecmaVersion: 2023,
      sourceType: "module",
      preserveParens: true,
      onComment: walk.comments,
    } as const;
    const tree = parseExpressionAt(source, 0, options);
    const start = source.length - source.slice(tree.end).trimStart().length;
    if (start < source.length && walk.comments.length === 0) {
      return { kind: "invalid", reason: "Unexpected token", start, end: start + 1 };
    }
    walk.visit(tree, [], []);
  } catch (error) {
    // Acorn reports a full stack as a mistake in the syntax.
    const overflowed = error instanceof RangeError || String(error).includes("Not enough stack space");
    if (overflowed) return { kind: "refused", refusal: "too-deep", start: 0, end: source.length };
    if (!(error instanceof SyntaxError)) throw error;
    const start = "pos" in error ? Number(error.pos) : 0;
    return { kind: "invalid", reason: error.message.replace(/ \(\d+:\d+\)$/, ""), start, end: start + 1 };
  }
  const [comment] = walk.comments;
  if (comment) walk.refuse(comment, "comment");
  return walk.refused ?? { kind: "valid", reads: walk.reads, methods: walk.methods, looseEquals: walk.looseEquals };
}

class Walk {
  readonly reads: Read[] = [];
  readonly methods: Range[] = [];
  readonly looseEquals: Range[] = [];
  readonly comments: Comment[] = [];
  refused: Syntax | undefined;
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  refuse({ start, end }: Range, refusal: Refusal): void {
    this.refused ??= { kind: "refused", refusal, start, end };
  }

  /** `above` holds the node's ancestors, nearest first; `bound` the parameters of the arrow functions around it. */
  visit(node: AnyNode, above: AnyNode[], bound: string[]): void {
    if (above.length > MAX_EXPRESSION_DEPTH) this.refuse(node, "too-deep");
    if (this.refused) return;
    for (const child of this.#allowedChildren(node, above, bound)) {
      const names = node.type === "ArrowFunctionExpression" ? node.params.flatMap(nameOf) : [];
      this.visit(child, [node, ...above], [...bound, ...names]);
    }
  }

  #allowedChildren(node: AnyNode, above: AnyNode[], bound: string[]): AnyNode[] {
    switch (node.type) {
      case "Identifier":
        if (node.name !== "undefined" && !bound.includes(node.name)) this.reads.push(readOf(node, above));
        return [];
      case "Literal":
        if (node.bigint !== undefined) this.refuse(node, "construct");
        if (node.regex) this.#checkPattern(node, node.regex.flags, above[0]);
        return [];
      case "TemplateLiteral":
        return node.expressions;
      case "ArrayExpression":
        if (node.elements.includes(null)) this.refuse(node, "construct");
        return node.elements.filter((element) => element !== null);
      case "ObjectExpression":
        return node.properties;
      case "Property":
        if (node.computed || node.method || node.kind !== "init") this.refuse(node, "construct");
        else if (nameOf(node.key).some(isReserved)) this.refuse(node.key, "reserved");
        return [node.value];
      case "SpreadElement":
        return [node.argument];
      case "ChainExpression":
      case "ParenthesizedExpression":
        return [node.expression];
      case "ConditionalExpression":
        return [node.test, node.consequent, node.alternate];
      case "UnaryExpression":
        if (!OPERATORS.has(node.operator)) this.#refuseOperator(node.operator, node.start);
        return [node.argument];
      case "BinaryExpression":
      case "LogicalExpression":
        if (!OPERATORS.has(node.operator)) this.#refuseOperator(node.operator, node.left.end);
        if (/^[=!]=$/.test(node.operator)) this.looseEquals.push(this.#find(node.operator, node.left.end));
        return [node.left, node.right];
      case "MemberExpression":
        if (isReserved(memberName(node) ?? "")) this.refuse(node.property, "reserved");
        return node.computed ? [node.object, node.property] : [node.object];
      case "CallExpression":
        return this.#callChildren(node);
      case "ArrowFunctionExpression":
        this.#checkCallback(node, above[0]);
        return [node.body];
      case "AssignmentExpression":
      case "UpdateExpression":
        this.refuse(node, "assignment");
        return [];
      default:
        this.refuse(node, "construct");
        return [];
    }
  }

  #callChildren({ callee, arguments: given, optional }: CallExpression): AnyNode[] {
    if (callee.type !== "MemberExpression" || callee.computed || optional) {
      this.refuse(callee, "call");
      return [];
    }
    const name = memberName(callee) ?? "";
    if (isReserved(name) && name !== "toString") this.refuse(callee.property, "reserved");
    this.methods.push({ start: callee.property.start, end: callee.property.end });
    return [callee.object, ...given];
  }

  #checkCallback(arrow: ArrowFunctionExpression, parent: AnyNode | undefined): void {
    const method = methodOf(parent);
    // `concat`, and `reduce` in its second argument, would hand the function back as a value.
    const callback = parent?.type === "CallExpression" && parent.arguments[method.startsWith("replace") ? 1 : 0];
    if (arrow !== callback || method === "concat") this.refuse(arrow, "function");
    if (arrow.async || arrow.body.type === "BlockStatement") this.refuse(arrow, "callback");
    for (const parameter of arrow.params) {
      if (parameter.type !== "Identifier") this.refuse(parameter, "callback");
      // The type checker's own names hold a `$`.
      else if (parameter.name === "undefined" || parameter.name.includes("$")) this.refuse(parameter, "reserved");
    }
  }

  #checkPattern(pattern: AnyNode, flags: string, parent: AnyNode | undefined): void {
    const method = parent?.type === "CallExpression" && parent.arguments[0] === pattern ? methodOf(parent) : "";
    if (!TAKE_PATTERNS.has(method)) this.refuse(pattern, "pattern");
    else if (method === "replaceAll" && !flags.includes("g")) this.refuse(pattern, "global-pattern");
  }

  #refuseOperator(operator: string, from: number): void {
    this.refuse(this.#find(operator, from), "operator");
  }

  #find(operator: string, from: number): Range {
    const start = this.#source.indexOf(operator, from);
    return { start, end: start + operator.length };
  }
}

function nameOf(node: AnyNode): string[] {
  return node.type === "Identifier" ? [node.name] : node.type === "Literal" ? [String(node.value)] : [];
}

/** The name of the method that the node calls, or nothing. */
function methodOf(node: AnyNode | undefined): string {
  return (node?.type === "CallExpression" && node.callee.type === "MemberExpression" && memberName(node.callee)) || "";
}

function memberName({ computed, property }: MemberExpression): string | undefined {
  if (!computed) return nameOf(property)[0];
  return property.type === "Literal" && typeof property.value === "string" ? property.value : undefined;
}

function readOf(node: AnyNode & { name: string }, above: AnyNode[]): Read {
  const [parent] = above;
  const shorthand = parent?.type === "Property" && parent.shorthand;
  const read = { name: node.name, start: node.start, end: node.end, shorthand, needsOutput: true };
  if (parent?.type !== "MemberExpression" || parent.object !== node) return read;
  const name = memberName(parent);
  if (name === undefined) return read;
  const { start, end } = parent.property;
  return { ...read, member: { name, start, end, accessEnd: parent.end }, needsOutput: needsOutput(parent, above) };
}

/** False for `steps.a.verdict` and for `steps.a.output?.size ?? 0`, true wherever the step may escape as a whole. */
function needsOutput(step: AnyNode, [, access, ...above]: AnyNode[]): boolean {
  if (access?.type !== "MemberExpression" || access.object !== step) return true;
  const field = memberName(access) ?? "output";
  if (field !== "output") return field === "answer";
  const [next] = above;
  if (next?.type === "MemberExpression" && !next.optional) return true;
  const user = above.find(({ type }) => !["MemberExpression", "CallExpression", "ChainExpression"].includes(type));
  return !(user?.type === "LogicalExpression" && user.operator === "??" && user.left.start === step.start);
}
