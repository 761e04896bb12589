/** Splits text at its `${{ }}`. */
import { emptyInsert, insertInExpression, notAnInsert, unclosedInsert } from "../diagnostics/catalogue/inserts.ts";
import { type Node, type ScalarNode, scalarOf } from "../load/node.ts";
import type { Context } from "./context.ts";
import type { Expression } from "./model.ts";

export type Part = string | Expression;

const QUOTED = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/y;
/** A regular expression can only be a call's argument, so it is the only thing that `(/` or `, /` can start. */
const PATTERN = /[(,]\s*\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
/** `{{ inputs.task }}` and `${inputs.task}`, as other template languages write it. */
const NEAR_MISS = /(?:(?<!\$)\{\{|\$\{) *((?:inputs|vars|steps)\.[\w.-]+) *\}\}?/g;

/** Never gives an empty string, nor two strings in a row. */
export function splitInserts(context: Context, node: ScalarNode): Part[] {
  const { text } = node;
  const parts: Part[] = [];
  let literal = "";
  let at = 0;
  for (let open = text.indexOf("${{"); open !== -1; open = text.indexOf("${{", at)) {
    warnOfNearMisses(context, node, at, open);
    if (open > at && text[open - 1] === "$") {
      literal += `${text.slice(at, open - 1)}\${{`;
      at = open + 3;
      continue;
    }
    const close = findClose(text, open + 3);
    if (close === undefined) {
      context.fault(unclosedInsert(node.spanAt(open, 3), {}));
      return [text];
    }
    const expression = expressionAt(node, open + 3, close);
    if (expression.source === "") context.fault(emptyInsert(node.spanAt(open, close + 2 - open), {}));
    else parts.push(literal + text.slice(at, open), expression);
    [literal, at] = ["", close + 2];
  }
  warnOfNearMisses(context, node, at, text.length);
  return [...parts, literal + text.slice(at)].filter((part) => part !== "");
}

function warnOfNearMisses(context: Context, node: ScalarNode, from: number, to: number): void {
  for (const { 0: written, 1: source = "", index } of node.text.slice(from, to).matchAll(NEAR_MISS)) {
    context.report(notAnInsert(node.spanAt(from + index, written.length), { source }));
  }
}

/** The `}}` that is outside every string and brace. */
function findClose(text: string, from: number): number | undefined {
  const open: ("{" | "`")[] = [];
  for (let at = from; at < text.length; at += 1) {
    const character = text[at];
    if (open.at(-1) === "`") {
      if (character === "\\") at += 1;
      else if (character === "`") open.pop();
      else if (character === "{" && text[at - 1] === "$") open.push("{");
    } else if (character === "{" || character === "`") open.push(character);
    else if (character === "}") {
      if (open.pop() === undefined) return text[at + 1] === "}" ? at : undefined;
    } else {
      const token = character === "'" || character === '"' ? QUOTED : PATTERN;
      token.lastIndex = at;
      if (token.test(text)) at = token.lastIndex - 1;
      else if (token === QUOTED) return undefined;
    }
  }
  return undefined;
}

function expressionAt(node: ScalarNode, from: number, to: number): Expression {
  const padded = node.text.slice(from, to);
  const source = padded.trim();
  const start = from + padded.length - padded.trimStart().length;
  return {
    source,
    span: node.spanAt(start, source.length),
    spanAt: (offset, length) => node.spanAt(start + offset, length),
  };
}

/** The expression of text that is exactly one `${{ }}`. The line break that ends a block of YAML does not count. */
export function onlyExpression([first, ...rest]: readonly Part[]): Expression | undefined {
  const alone = rest.length === 0 || (rest.length === 1 && rest[0] === "\n");
  return alone && typeof first === "object" ? first : undefined;
}

/** The value of `if`, `each`, `assert` or `that`. */
export function bareExpression(context: Context, node: Node | undefined): Expression | undefined {
  const scalar = scalarOf(node);
  if (!scalar) return undefined;
  const whole = expressionAt(scalar, 0, scalar.text.length);
  if (whole.source === "") return context.fault(emptyInsert(scalar.span, {}));
  if (!whole.source.replace(new RegExp(QUOTED.source, "g"), "").includes("${{")) return whole;

  const parts = context.unlessFaulty(() => splitInserts(context, scalar));
  if (!parts) return context.fault();
  const filled = parts.filter((part) => typeof part === "object" || part.trim() !== "");
  const rewritten = parts
    .map((part) => (typeof part === "string" ? part : part.source))
    .join("")
    .trim();
  return onlyExpression(filled) ?? context.fault(insertInExpression(whole.span, { rewritten }));
}
