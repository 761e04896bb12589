/** Reads the tests of several files together, so that one file's tests can call another's helpers. */
import { languageOf } from "../reading/code.ts";
import type { Node, Span } from "../syntax/tree.ts";
import { testsInText } from "./from-text.ts";
import type { Language, TestFile } from "./model.ts";
import { kindOfPath } from "./paths.ts";
import { Scope } from "./values.ts";
import { Walk } from "./walk.ts";

/** Each brings its parser, which is loaded only when a file needs it. */
const LANGUAGES: Partial<Record<string, () => Promise<{ language: Language }>>> = {
  javascript: () => import("./languages/javascript.ts"),
  python: () => import("./languages/python.ts"),
  go: () => import("./languages/go.ts"),
  rust: () => import("./languages/rust.ts"),
  java: () => import("./languages/java.ts"),
  ruby: () => import("./languages/ruby.ts"),
};

/** A larger file is generated, and is read by patterns alone. */
const MAX_PARSED_CHARACTERS = 2_000_000;

export interface Source {
  path: string;
  text: string;
}

/** `notice` is told of a file that neither a parser nor the patterns could read. */
export async function readTests(sources: Source[], notice: (text: string) => void): Promise<TestFile[]> {
  const shared = new Map<Language, Scope>();
  const called = new Set<Node>();
  const walks = new Map<Source, Walk>();
  const orGiveUp = (source: Source, work: () => void): void => {
    try {
      work();
    } catch (error) {
      // Code can be nested deeper than the stack allows.
      if (!(error instanceof RangeError)) throw error;
      walks.delete(source);
    }
  };

  for (const source of sources.filter(isWorthParsing)) {
    const { language } = (await LANGUAGES[languageOf(source.path) ?? ""]?.()) ?? {};
    if (!language) continue;
    const helpers = shared.get(language) ?? new Scope();
    shared.set(language, helpers);
    orGiveUp(source, () => {
      const walk = new Walk(language, source.text, language.parse(source.text, source.path), helpers, called);
      walk.share();
      walks.set(source, walk);
    });
  }
  for (const [source, walk] of walks) orGiveUp(source, () => walk.findTests());
  for (const [source, walk] of walks) orGiveUp(source, () => walk.findHelpers());

  return sources.map((source) => {
    const walk = walks.get(source);
    if (!walk && source.text !== "" && languageOf(source.path) === "ruby" && kindOfPath(source.path)) {
      notice(`${source.path} is too large or too deeply nested to parse, so its tests were not compared.`);
    }
    return combine(source, walk);
  });
}

function isWorthParsing({ path, text }: Source): boolean {
  if (text === "" || text.length > MAX_PARSED_CHARACTERS || !kindOfPath(path) || /\.(kts?|scala)$/.test(path))
    return false;
  return languageOf(path) !== "rust" || /test/.test(path) || /#!?\[[^\]\n]{0,80}test/.test(text);
}

/** The tests of the tree, and those that only the patterns found. */
function combine({ path, text }: Source, walk?: Walk): TestFile {
  const kind = kindOfPath(path);
  if (!kind) return { tests: [], helpers: [], marks: [], rest: "" };
  const inText = testsInText(path, text);
  if (!walk) {
    return {
      tests: kind === "support" ? [] : inText.tests,
      helpers: [inText.rest],
      marks: inText.rest.marks,
      rest: "",
    };
  }
  const spans: Span[] = [...walk.tests].map(([{ end }, { body }]) => ({ start: end - body.length, end }));
  spans.sort((a, b) => a.start - b.start);
  let next = 0;
  const missed = inText.tests.filter(({ start, end, assertions }) => {
    while ((spans[next]?.end ?? Infinity) <= start) next++;
    return assertions.length > 0 && (spans[next]?.start ?? Infinity) >= end;
  });
  const [around] = walk.helpers;
  if (around && missed.length > 0) {
    const lines = new Set(missed.flatMap(({ assertions }) => assertions.map(({ line }) => line)));
    around.assertions = around.assertions.filter(({ line }) => !lines.has(line));
  }
  const tests = kind === "support" ? [] : [...walk.tests.values(), ...missed];
  const rest = [0, ...spans.map(({ end }) => end)].map((from, index) => text.slice(from, spans[index]?.start));
  return { tests, helpers: walk.helpers, marks: walk.looseMarks, rest: rest.join("\n") };
}
