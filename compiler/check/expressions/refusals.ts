/** Messages for the syntax that `syntaxOf` refuses. */
import { expressionSyntax, forbiddenExpression } from "../../diagnostics/catalogue/expressions.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Expression } from "../../resolve/model.ts";
import { MAX_EXPRESSION_DEPTH, type Refusal, type Syntax } from "./syntax.ts";

export const USE_A_COMMAND = 'For anything more, use a "run" step and read what it prints.';
const ONLY_METHODS = "It may only call the methods of text and lists, as in: inputs.files.join(', ')";

const REFUSALS: Record<Refusal, (text: string) => { deed: string; hint: string }> = {
  assignment: () => ({ deed: "assign", hint: 'To compare, write "==". To change state, use a "set" step.' }),
  call: (text) => ({ deed: `call ${text}`, hint: ONLY_METHODS }),
  callback: () => ({
    deed: "hold this kind of function",
    hint: "A function takes plain names and gives one expression, as in: (item, index) => item.title",
  }),
  comment: () => ({ deed: "hold a comment", hint: "Put it on a line of its own in the YAML, after a #." }),
  construct: (text) => ({
    deed: `use ${text}`,
    hint: `It may use literals, fields, arithmetic, comparisons, logic and the methods of text and lists. ${USE_A_COMMAND}`,
  }),
  function: () => ({ deed: "hold a function, except for a method such as map to call", hint: ONLY_METHODS }),
  "global-pattern": () => ({
    deed: "give replaceAll a pattern without the g flag",
    hint: "Add g after the last slash.",
  }),
  operator: (text) => ({
    deed: `use the operator ${text}`,
    hint:
      { in: "Write: list.includes(item)", "|": 'For "or", write ||.', "&": 'For "and", write &&.' }[text] ??
      "It may use ! + - * / % ** < <= > >= == != && || ?? and ? :",
  }),
  pattern: () => ({
    deed: "use a regular expression here",
    hint: "Give it to match, search, split, replace or replaceAll, as in: text.search(/^fix/) >= 0",
  }),
  reserved: (text) => ({
    deed: `use the name ${text}`,
    hint: "JavaScript keeps that name for itself. Choose another.",
  }),
  "too-deep": () => ({
    deed: `be nested more than ${MAX_EXPRESSION_DEPTH} deep`,
    hint: "Split it over several steps.",
  }),
};

const WORD_OPERATORS: [RegExp, string][] = [
  [/^and\b/, 'For "and", write &&.'],
  [/^or\b/, 'For "or", write ||.'],
];

export function explainSyntax({ source, spanAt }: Expression, syntax: Exclude<Syntax, { kind: "valid" }>): Diagnostic {
  if (syntax.kind === "refused") {
    const { start, end, refusal } = syntax;
    return forbiddenExpression(spanAt(start, end - start), REFUSALS[refusal](excerpt(source.slice(start, end))));
  }
  const rest = source.slice(syntax.start).trim();
  const [token = ""] = /^(?:[\p{L}\p{N}_]+|\S)/u.exec(rest) ?? [];
  const reason = syntax.reason.charAt(0).toLowerCase() + syntax.reason.slice(1);
  const unexpected = rest === "" ? "it ends too soon" : `"${token}" cannot stand here`;
  const problem = source.trim() === "" ? "it is empty" : reason === "unexpected token" ? unexpected : reason;
  const hint = source.includes("${{")
    ? "Inside an expression, names need no ${{ }} around them."
    : /^\s*not\s/.test(source)
      ? 'For "not", write !, and put the whole expression in quotes.'
      : WORD_OPERATORS.find(([word]) => word.test(rest))?.[1];
  const start = Math.min(syntax.start, Math.max(0, source.trimEnd().length - 1));
  return expressionSyntax(spanAt(start, Math.max(1, token.length)), { problem, hint });
}

/** A piece of an expression, short enough for a message. */
export function excerpt(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > 60 ? `${line.slice(0, 28)} … ${line.slice(-28)}` : line;
}
