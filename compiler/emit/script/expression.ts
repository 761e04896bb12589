import { ts } from "ts-morph";
import { escapeInvisible, quote } from "./code.ts";

interface Translated {
  code: string;
  /** Every name in it that is not a member's. */
  names: Set<string>;
  /** The vars that it reads by name, or `all` where it picks one at run time. */
  vars: string[] | "all";
}

const STRICT: Partial<Record<ts.SyntaxKind, string>> = {
  [ts.SyntaxKind.EqualsEqualsToken]: "===",
  [ts.SyntaxKind.ExclamationEqualsToken]: "!==",
};

const translated = new Map<string, Translated>();

/** A checked expression as one line of JavaScript, with `==` as `===`. */
export function translate(source: string): Translated {
  const known = translated.get(source);
  if (known) return known;

  const file = ts.createSourceFile("expression.js", `(${source}\n)`, ts.ScriptTarget.Latest, true);
  const { expression } = (file.statements[0] as ts.ExpressionStatement).expression as ts.ParenthesizedExpression;
  const result: Translated = { code: "", names: new Set(), vars: [] };
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) noteName(node, result);
    if (!ts.isToken(node)) node.getChildren().forEach(visit);
    else result.code += (result.code !== "" && node.getLeadingTriviaWidth() > 0 ? " " : "") + tokenText(node);
  };
  visit(expression);
  translated.set(source, result);
  return result;
}

function noteName(node: ts.Identifier, into: Translated): void {
  const { parent } = node;
  const access = ts.isPropertyAccessExpression(parent) ? parent : undefined;
  if (access?.name === node) return;
  into.names.add(node.text);
  if (node.text === "vars" && into.vars !== "all") into.vars = access ? [...into.vars, access.name.text] : "all";
}

function tokenText(token: ts.Node): string {
  if (ts.isStringLiteralLike(token)) return quote(token.text);
  if (ts.isTemplateLiteralToken(token)) {
    const inner = quote(token.text)
      .slice(1, -1)
      .replace(/`|\$\{/g, "\\$&");
    return (ts.isTemplateHead(token) ? "`" : "}") + inner + (ts.isTemplateTail(token) ? "`" : "${");
  }
  return STRICT[token.kind] ?? escapeInvisible(token.getText());
}
