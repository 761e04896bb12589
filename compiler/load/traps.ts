/** Explains where YAML fails in the author's terms, with the quoting that fixes it. */

import { MAX_NESTING } from "#protocol/limits.ts";
import { tooManyChecks, tooManySteps } from "../diagnostics/catalogue/files.ts";
import {
  nestedTooDeeply,
  yamlAlias,
  yamlColon,
  yamlEscape,
  yamlNeedsQuotes,
  yamlSyntax,
  yamlTag,
  yamlTemplate,
} from "../diagnostics/catalogue/yaml.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { adviceOnColon } from "../diagnostics/wording.ts";
import type { ParseError } from "./parse.ts";
import { lineAround, type SourceText } from "./source-text.ts";

interface Explanation {
  diagnostic: Diagnostic;
  /** The value at fault. With it blanked out, the rest of the file can still be read. */
  value?: { start: number; end: number };
}

/** Indentation, list dashes and a key: what comes before a value on its line. */
const LEAD = /^ *(?:- +)*(?:[\w.-]+: +)?/;
/** A value inside brackets ends at a comma or a bracket, but not at one inside `${{ }}`, quotes or parentheses. */
const BRACKETED_VALUE = /^(?:\$\{\{.*?\}\}|'[^']*'|\([^)]*\)|\{[^{}]*\}|[^,\]}])*/;
/** A whole quoted or bracketed value with more text after it, as in `"$X" --flag` or `[ -f x ] && y`. */
const TRAILED = /^(?:"[^"]*"|'[^']*'|\[ .* \]+|\[\w+\]|\{[\w,.*-]+\})\s*[^\s#,\]}]/;

/** What git or the clipboard leaves in a file. YAML may only fail some lines later. */
const LEFT_BEHIND = [
  { pattern: /^<{7} .*/m, problem: "It holds a merge conflict", hint: "Keep one side, and remove git's markers." },
  { pattern: /^```.*/m, problem: "It holds a Markdown code fence", hint: "Remove the lines that start with ```." },
];

export const ODD_SPACE = {
  problem: "This is a no-break space, as in text copied from a web page",
  hint: "Replace every one of them with an ordinary space.",
};

const MISALIGNED = {
  problem: "This line does not line up with the lines above it",
  hint: "Start the keys of one mapping in one column, and the dashes of one list in one column.",
};
const SYNTAX: Record<string, { problem: string; hint: string }> = {
  TAB_AS_INDENT: { problem: "This line is indented with a tab", hint: "Indent with spaces." },
  BAD_INDENT: MISALIGNED,
  MULTILINE_IMPLICIT_KEY: {
    problem: "This line is neither a key with its value nor part of a value",
    hint: "Give a key a colon and a space after it. For text of several lines, write `|` and indent the lines below it.",
  },
  BLOCK_AS_IMPLICIT_KEY: {
    problem: "The line after this value is indented under it",
    hint: "Line up the next line with this key. If it is more of the same text, write `|` and indent the lines below.",
  },
};

/** `text` is the file's text with earlier faults blanked out. */
export function explain(source: SourceText, text: string, parseError: ParseError): Explanation {
  const { code, offset } = parseError;
  if (code === "nesting") return { diagnostic: nestedTooDeeply(source.span(offset, 1), { limit: MAX_NESTING }) };
  if (code === "checks") return { diagnostic: tooManyChecks(source.span(offset, 1), {}) };
  if (code === "steps") return { diagnostic: tooManySteps(source.span(offset, 1), {}) };
  if (code === "documents") {
    const params = { problem: "It holds more than one document", hint: "Remove the `---`, or use a file for each." };
    return { diagnostic: yamlSyntax(source.span(offset, 3), params) };
  }
  for (const { pattern, ...params } of LEFT_BEHIND) {
    const found = pattern.exec(text);
    if (found) return { diagnostic: yamlSyntax(source.span(found.index, found[0].length), params) };
  }
  const odd = oddSpaceNear(text, offset);
  if (odd !== undefined) return { diagnostic: yamlSyntax(source.span(odd, 1), ODD_SPACE) };
  if (code === "unclosed") {
    const params = {
      problem: `This ${text[offset]} is never closed`,
      hint: "Close it, or put the whole value in quotes.",
    };
    return { diagnostic: yamlSyntax(source.span(offset, 1), params) };
  }
  if (code === "BAD_DQ_ESCAPE") return explainEscape(source, text, offset);

  const value = valueAround(text, parseError);
  const written = text.slice(value.start, value.end);
  const span = source.span(value.start, written.length);
  if (code === "tag") return { value, diagnostic: yamlTag(span, { written }) };
  if (code === "alias") return { value, diagnostic: yamlAlias(span, { written }) };
  if (code === "template") return { value, diagnostic: yamlTemplate(span, { written }) };
  if (/^[@`%&|>,]/.test(written) || TRAILED.test(written)) {
    return { value, diagnostic: yamlNeedsQuotes(span, { written }) };
  }
  if (code === "BLOCK_AS_IMPLICIT_KEY" && !/^["'[{]/.test(written) && /:( |$)/.test(written)) {
    return { value, diagnostic: yamlColon(span, { written }) };
  }
  return { diagnostic: explainSyntax(source, text, parseError) };
}

/** A no-break space in the indentation, or after the key, of this line or the next. */
function oddSpaceNear(text: string, offset: number): number | undefined {
  const { start, end } = lineAround(text, offset);
  const found = /^[ -]*(?:[\w-]+:)?\u00a0/m.exec(text.slice(start, lineAround(text, end + 1).end));
  return found ? start + found.index + found[0].length - 1 : undefined;
}

function explainSyntax(source: SourceText, text: string, { code, offset, message }: ParseError): Diagnostic {
  const rest = text.slice(offset, lineAround(text, offset).end);
  const indent = /^ */.exec(rest)?.[0].length ?? 0;
  const { problem, hint } = (message.includes("without - indicator") ? MISALIGNED : SYNTAX[code]) ?? {
    problem: message,
    hint: "Check the indentation, quotes and brackets here and on the line before.",
  };
  return yamlSyntax(source.span(offset + indent, 1), { problem, hint: adviceOnColon(rest.trim()) ?? hint });
}

function valueAround(text: string, { offset, inBrackets }: ParseError): { start: number; end: number } {
  const line = lineAround(text, offset);
  const start = inBrackets ? offset : line.start + (LEAD.exec(text.slice(line.start, line.end))?.[0].length ?? 0);
  const rest = text.slice(start, line.end);
  const written = inBrackets ? (BRACKETED_VALUE.exec(rest)?.[0] ?? "") : (rest.split(" # ", 1)[0] ?? "");
  return { start, end: start + written.trimEnd().length };
}

function explainEscape(source: SourceText, text: string, offset: number): Explanation {
  const line = lineAround(text, offset);
  const params = { escape: text.slice(offset, offset + 2) };
  for (const { 0: quoted, index } of text.slice(line.start, line.end).matchAll(/"(?:[^"\\]|\\.)*"/g)) {
    const value = { start: line.start + index, end: line.start + index + quoted.length };
    if (offset < value.start || offset > value.end) continue;
    return { value, diagnostic: yamlEscape(source.span(offset, 2), { ...params, written: quoted.slice(1, -1) }) };
  }
  return { diagnostic: yamlEscape(source.span(offset, 2), params) };
}
