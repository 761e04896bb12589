/** Adds an entry of `ignores` to an ESLint flat config, in the style of the file so that the file's own lint passes. */
import { ts } from "ts-morph";

/** Functions that take any number of configs, or lists of them. */
const COMBINER = /(^|\.)(defineConfig|config)$/;
const LINE_WIDTH = 80;

/** Undefined when the file exports its config in a way that cannot be added to. */
export function withEslintIgnores(name: string, text: string, globs: string[], usualIndent = "  "): string | undefined {
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const exported = file.statements.map(exportedValue).find(Boolean);
  if (!exported) return undefined;

  const quote = firstQuote(file) ?? '"';
  const entry = `{ ignores: [${globs.map((glob) => quote + glob + quote).join(", ")}] }`;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = /^[ \t]+(?=[^\s*])/m.exec(text)?.[0] ?? usualIndent;
  const list = listOfConfigs(exported, file);
  const prepended = list?.[0] && prependTo(list, list[0], entry, { eol, indent });
  return prepended ?? exportCombined(exported, entry, eol);
}

function exportedValue(statement: ts.Statement): ts.Expression | undefined {
  if (ts.isExportAssignment(statement)) return statement.expression;
  if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return undefined;
  const { left, right } = statement.expression;
  return left.getText() === "module.exports" ? right : undefined;
}

function firstQuote(node: ts.Node): string | undefined {
  return ts.isStringLiteral(node) ? node.getText()[0] : node.forEachChild(firstQuote);
}

function listOfConfigs(value: ts.Expression, file: ts.SourceFile): ts.NodeArray<ts.Expression> | undefined {
  if (ts.isArrayLiteralExpression(value)) return value.elements;
  if (ts.isSatisfiesExpression(value) || ts.isAsExpression(value)) return listOfConfigs(value.expression, file);
  if (ts.isIdentifier(value)) {
    const declarations = file.statements.filter(ts.isVariableStatement).flatMap((s) => s.declarationList.declarations);
    const initializer = declarations.find(({ name }) => name.getText() === value.text)?.initializer;
    return initializer && !ts.isIdentifier(initializer) ? listOfConfigs(initializer, file) : undefined;
  }
  if (!ts.isCallExpression(value) || !COMBINER.test(value.expression.getText())) return undefined;
  const [first] = value.arguments;
  if (first && ts.isArrayLiteralExpression(first)) return first.elements;
  // Of the many functions with these names, only ESLint's and typescript-eslint's are known to take a list.
  return /["'](eslint\/config|typescript-eslint)["']/.test(file.text) ? value.arguments : undefined;
}

function prependTo(
  list: ts.NodeArray<ts.Expression>,
  first: ts.Expression,
  entry: string,
  { eol, indent }: { eol: string; indent: string },
): string | undefined {
  const { text } = first.getSourceFile();
  const before = text.slice(0, list.pos);
  const margin = /\n([ \t]*)$/.exec(text.slice(list.pos, first.getStart()))?.[1];
  if (margin !== undefined) return `${before}${eol}${margin}${entry},${text.slice(list.pos)}`;

  // Laying the list out anew would lose a comment between its items.
  if (list.some((item) => item.getFullText().trim() !== item.getText())) return undefined;
  const inline = `${before}${entry}, ${text.slice(first.getStart())}`;
  const line = inline.slice(before.lastIndexOf("\n") + 1).split(/\r?\n/, 1)[0] ?? "";
  if (line.length <= LINE_WIDTH && !text.slice(list.pos, list.end).includes("\n")) return inline;
  const items = [entry, ...list.map((item) => item.getText().replace(/\n(?!\r?\n)/g, `\n${indent}`))];
  return `${before}${eol}${items.map((item) => `${indent}${item},${eol}`).join("")}${text.slice(list.end).trimStart()}`;
}

/** For a config that a preset makes, which may be one config, a list, or a promise of either. */
function exportCombined(exported: ts.Expression, entry: string, eol: string): string | undefined {
  const file = exported.getSourceFile();
  const statement = ts.findAncestor(exported, ts.isStatement);
  const isModule = ts.isExportAssignment(exported.parent);
  if (!statement || /\b(preset|opcFiles)\b(?![-"'])/.test(file.text)) return undefined;
  const semicolon = statement.getText().endsWith(";") ? ";" : "";
  const lines = [
    // As long as `export default`, so that the lines of the value break where they did.
    `const preset = ${exported.getText()}${semicolon}`,
    `const opcFiles = ${entry}${semicolon}`,
    "",
    isModule
      ? `export default [opcFiles, await preset].flat()${semicolon}`
      : `module.exports = (async () => [opcFiles, await preset].flat())()${semicolon}`,
  ];
  return file.text.slice(0, statement.getStart()) + lines.join(eol) + file.text.slice(statement.end);
}
