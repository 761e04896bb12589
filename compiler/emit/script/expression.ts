import { parseExpressionAt, type Token, tokTypes } from "acorn";
import { escapeInvisible, quote } from "./code.ts";

interface Translated {
  code: string;
  /** Every name in it that is not a member's. */
  names: Set<string>;
  /** The vars that it reads by name, or `all` where it picks one at run time. */
  vars: string[] | "all";
}

/** Acorn's types leave out the value: a name or a text, with its escapes worked out. */
type ValuedToken = Token & { value: string };

const STRICT = new Map([
  ["==", "==="],
  ["!=", "!=="],
]);

const translated = new Map<string, Translated>();

/** A checked expression as one line of JavaScript, with `==` as `===`. */
export function translate(source: string): Translated {
  const known = translated.get(source);
  if (known) return known;

  const tokens: ValuedToken[] = [];
  parseExpressionAt(source, 0, { ecmaVersion: 2023, onToken: tokens });
  const result: Translated = { code: "", names: new Set(), vars: [] };
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    result.code += (before && before.end < token.start ? " " : "") + tokenText(token, source);
    if (token.type !== tokTypes.name || isDot(before)) continue;
    result.names.add(token.value);
    if (token.value !== "vars" || result.vars === "all") continue;
    const member = isDot(tokens[index + 1]) ? tokens[index + 2] : undefined;
    result.vars = member?.type === tokTypes.name ? [...result.vars, member.value] : "all";
  }
  translated.set(source, result);
  return result;
}

function isDot(token: Token | undefined): boolean {
  return token?.type === tokTypes.dot || token?.type === tokTypes.questionDot;
}

function tokenText({ type, value, start, end }: ValuedToken, source: string): string {
  if (type === tokTypes.string) return quote(value);
  if (type === tokTypes.template) {
    return quote(value)
      .slice(1, -1)
      .replace(/`|\$\{/g, "\\$&");
  }
  const text = source.slice(start, end);
  return STRICT.get(text) ?? escapeInvisible(text);
}
