/** Finds tests by patterns: in Kotlin and Scala, inside Rust's macros, and where a parser loses its way. */
import { bracketPairs, languageOf, readCode } from "../reading/code.ts";
import { lineFinder, restOfLine, wordsOf } from "../reading/text.ts";
import type { Span } from "../syntax/tree.ts";
import { type Assertion, STRENGTH, type Test } from "./model.ts";
import { type Framework, frameworkOf } from "./patterns.ts";

interface Extent {
  name: string;
  start: number;
  bodyStart: number;
  end: number;
}

/** An assertion that cannot fail, as is put in the place of one that did. */
const TAUTOLOGY = /^[\w.!]+[ (]\s*(?:true|True|1)\s*(?:\)\.\w+\((?:true|1)?\)|,\s*(?:true|True|1)\s*\)|\))?;?\s*$/;

/** `rest` has what lies outside the tests. */
export function testsInText(path: string, text: string): { tests: (Test & Span)[]; rest: Test } {
  const rest: Test = { name: "", line: 1, body: "", assertions: [], marks: [] };
  const language = languageOf(path);
  const framework = frameworkOf(path);
  if (!language || !framework) return { tests: [], rest };
  const { bare } = readCode(text, language);
  const lineAt = lineFinder(text);
  const extents = findExtents(text, bare, framework);
  const tests = extents.map(({ name, start, bodyStart, end }): Test & Span => {
    return { name, start, end, line: lineAt(start), body: text.slice(bodyStart, end), assertions: [], marks: [] };
  });

  /** Offsets must come in order. An annotation stands before its test; anything else is inside it. */
  const owners = (): ((offset: number, annotation: boolean) => Test) => {
    let at = 0;
    return (offset, annotation) => {
      while ((extents[at]?.end ?? Infinity) < offset) at++;
      const start = extents[at]?.start ?? Infinity;
      const leads = annotation && start - offset < 1000 && !/\b(class|mod)\s/.test(bare.slice(offset, start));
      return ((start <= offset || leads) && tests[at]) || rest;
    };
  };
  const asserter = owners();
  for (const { 0: keyword, index } of bare.matchAll(framework.assertion)) {
    const assertion = assertionOf(restOfLine(text, index).trim(), lineAt(index));
    asserter(index, keyword.startsWith("#")).assertions.push(assertion);
  }
  const marked = owners();
  for (const { 0: mark, index } of bare.matchAll(framework.mark)) {
    marked(index, /^[@#]/.test(mark)).marks.push({
      text: mark.replace(/^#\[.*/, "$&]"),
      line: lineAt(index),
      condition: isConditional(bare, index) ? "" : undefined,
    });
  }
  // In Rust, code shares its file with its tests, and its own assertions are not theirs.
  return { tests, rest: language === "rust" ? { ...rest, assertions: [] } : rest };
}

function assertionOf(source: string, line: number): Assertion {
  const literals = source.match(/"[^"]*"|\b\d+\b/g) ?? [];
  return {
    source,
    line,
    relation: "text",
    strength: STRENGTH.unknown,
    subjects: [source],
    expected: [],
    inputs: literals.flatMap(wordsOf),
    outputs: [],
    defect: TAUTOLOGY.test(source) ? "tautology" : undefined,
    conditions: 0,
  };
}

/** A mark that takes a condition which is no constant, or a call that stands first under an `if`. */
function isConditional(bare: string, offset: number): boolean {
  const takes = /^(?:[@\w.]*(?:skipIf|runIf|skipUnless|DisabledOn\w+)\(|skip\s*:)\s*(?!true\b|false\b)[a-z_!]/i;
  const guard = /\bif\b(?![\s(]*true\b)[^\n]*[):{]\s*(?:return )?$/i;
  return takes.test(bare.slice(offset, offset + 200)) || guard.test(bare.slice(Math.max(0, offset - 200), offset));
}

/** A test inside another is part of the outer one. */
function findExtents(text: string, bare: string, { test, body }: Framework): Extent[] {
  const pairs = bracketPairs(bare);
  const after = (pattern: RegExp, offset: number): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    return pattern.exec(bare);
  };
  const extents: Extent[] = [];
  for (const { 0: head, 1: name = "", index: start } of bare.matchAll(test)) {
    if (start < (extents.at(-1)?.end ?? 0)) continue;
    const opening = start + head.length - 1;
    const closing = pairs.get(opening) ?? opening;
    if (body === "arguments") {
      // As in test.each(table)("name", ...), the name may be in a second call.
      const call = bare[closing + 1] === "(" ? closing + 1 : opening;
      const title = after(/\s*(?:"\s*"|[\w$.]+)\s*,/y, call + 1);
      if (!title) continue;
      const bodyStart = call + 1 + title[0].length;
      const written = text.slice(call + 1, bodyStart - 1).trim();
      extents.push({
        name: written.replace(/^(["'`])(.*)\1$/s, "$2"),
        start,
        bodyStart,
        end: pairs.get(call) ?? bodyStart,
      });
    } else if (body === "braces") {
      const bodyStart = after(/\{/g, closing)?.index ?? closing;
      extents.push({ name, start, bodyStart, end: pairs.get(bodyStart) ?? bodyStart });
    } else {
      const margin = /^[ \t]*/.exec(bare.slice(bare.lastIndexOf("\n", start) + 1, start))?.[0].length ?? 0;
      const dedent = new RegExp(String.raw`\n[ \t]{0,${margin}}[^\s")\]}]`, "g");
      extents.push({ name, start, bodyStart: closing, end: after(dedent, closing)?.index ?? bare.length });
    }
  }
  return extents;
}
