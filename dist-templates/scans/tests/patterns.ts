/** How tests look as text, for code that no parser reads. Every pattern reads code whose comments and strings are blanked. */
import { languageOf } from "../reading/code.ts";

export interface Framework {
  /** The start of a test, up to the bracket that opens its arguments. The first group is its name, if it has one. */
  test: RegExp;
  /** What holds a test's code. */
  body: "arguments" | "braces" | "indentation";
  assertion: RegExp;
  /** What keeps a test, or all the others, from running. */
  mark: RegExp;
}

const FRAMEWORKS: Partial<Record<string, Framework>> = {
  javascript: {
    test: /(?:(?<![\w$.])(?:[xf]?it|x?test|specify)|\b(?:t|Deno)\.test)(?:\.(?:only|skip|skipIf|runIf|fixme|concurrent|sequential|serial|failing|fails|each|for))*\s*(?:"\s*"\s*)?\(/g,
    body: "arguments",
    assertion:
      /(?<![\w$])(?:(?:expect|assert)\w*(?:\.\w+)*\s*[(<]|should(?=[.(])|t\.(?:is|not|true|false|truthy|falsy|ok|notOk|equal|deepEqual|same|match|like|throws|throwsAsync)\()/g,
    mark: /(?<![\w$.])(?:(?:it|test|describe|suite|context|specify)(?:\.\w+)*?\.(?:skip|only|fixme|skipIf|runIf|failing|fails)\b|(?:xit|xtest|xdescribe|xcontext|fdescribe)(?=\s*[(.])|fit(?=\(\s*"|\.each)|(?:t|this|ctx)\.(?:skip|todo)(?=\())|(?:skip|only|todo)(?<="\s{0,9},\s{0,40}\{[^{}]{0,80})(?<=\b(?:it|test|describe|suite)\(\s{0,40}"[^"]{0,300}"[^"]{0,140})(?=\s*:(?!\s*false))/g,
  },
  python: {
    test: /\bdef[ \t]+(test\w*)[ \t]*\(/g,
    body: "indentation",
    assertion: /\b(?:assert\w*|pytest\.(?:raises|warns|fail)|self\.fail)\b/g,
    mark: /@?\b(?:(?:pytest\.)?mark\.(?:skip|skipif|xfail)|pytest\.(?:skip|xfail)|unittest\.(?:skip\w*|expectedFailure|SkipTest)|self\.skipTest)\b|@(?:skip|skipIf|skipUnless|expectedFailure)\b/g,
  },
  go: {
    test: /\bfunc\s+(?:\([^()]*\)\s*)?((?:Test|Fuzz)(?!Main\b)\w*)\s*\(/g,
    body: "braces",
    assertion: /\b(?:[tbf]\.(?:Error|Fatal|Fail)\w*|(?:assert|require)\w*(?:\.\w+)?|Expect)\(/g,
    mark: /(?:\b[tbf]|\bT\(\))\.Skip(?:f|Now)?(?=\()/g,
  },
  rust: {
    test: /#\[(?:\w+::)?(?:test|rstest)\b[^{};]{0,500}?\bfn\s+(\w+)\s*\(/g,
    body: "braces",
    assertion: /\b(?:prop_)?assert\w*!?\s*[({[]|#\[should_panic/g,
    mark: /#\[ignore\b/g,
  },
  java: {
    test: /@(?:Test|ParameterizedTest|RepeatedTest)\b[^;]{0,1000}?\b(?:void|fun)\s+(\w+)\s*\(/g,
    body: "braces",
    assertion: /\b(?:assert\w*|verify\w*|fail)\s*[({<]|\bassert\s|\.andExpect\(/g,
    mark: /@(?:Disabled\w*|Ignore)\b|\bassumeTrue\(\s*false|\benabled(?<=@Test\([^()]{0,200})\s*=\s*false/g,
  },
};

export const frameworkOf = (path: string): Framework | undefined => FRAMEWORKS[languageOf(path) ?? ""];
