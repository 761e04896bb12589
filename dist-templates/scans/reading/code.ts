/** Tells code from comments and strings, well enough that a scan is not fooled by either. It is no parser. */
import { extname } from "node:path";
import { blank } from "./text.ts";

// These match lazily and end with the text, so neither a huge string nor an unclosed one costs more than its length.
const between = (open: string, close: string): string => `${open}[^]*?(?:${close}|$)`;
const escaping = (open: string, close: string): string => between(open, String.raw`(?<!\\)(?:\\\\)*${close}`);
const inLine = (quote: string): string => escaping(quote, String.raw`(?:${quote}|(?=\n))`);

const SLASHES = [String.raw`//[^\n]*`, between(String.raw`/\*`, String.raw`\*/`)];
const HASH = [String.raw`(?<![$\\{])#[^\n]*`];
const MARKUP = [between("<!--", "-->")];
const QUOTES = [inLine('"'), inLine("'")];
const TRIPLE_QUOTES = [between('"""', '"""'), between("'''", "'''")];
const CHARACTER = String.raw`'(?:\\[^\n][^'\n]{0,8}|[^'\\\n])'`;
const TEMPLATE = escaping("`", "`");
const REGEX = String.raw`/(?<=(?:[=(,:[!&|?;{]|=>|\breturn)\s{0,8}/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,400}/`;

const SYNTAXES = {
  javascript: { extensions: "js jsx mjs cjs ts tsx mts cts", comments: SLASHES, strings: [...QUOTES, TEMPLATE, REGEX] },
  component: { extensions: "vue svelte astro", comments: [...SLASHES, ...MARKUP], strings: [...QUOTES, TEMPLATE] },
  python: { extensions: "py", comments: HASH, strings: [...TRIPLE_QUOTES, ...QUOTES] },
  go: { extensions: "go", comments: SLASHES, strings: [inLine('"'), between("`", "`"), CHARACTER] },
  rust: {
    extensions: "rs",
    comments: SLASHES,
    strings: [between('\\bb?r(?<fence>#*)"', '"\\k<fence>'), escaping('"', '"'), CHARACTER],
  },
  java: { extensions: "java kt kts scala", comments: SLASHES, strings: [...TRIPLE_QUOTES, inLine('"'), CHARACTER] },
  braces: {
    extensions: "c h cc cpp hpp cs m mm swift dart php groovy zig css scss less",
    comments: SLASHES,
    strings: [...TRIPLE_QUOTES, ...QUOTES],
  },
  ruby: { extensions: "rb", comments: HASH, strings: QUOTES },
  script: { extensions: "sh bash zsh pl r ex exs ps1 tf", comments: HASH, strings: [...TRIPLE_QUOTES, ...QUOTES] },
  dashes: { extensions: "sql lua hs", comments: [String.raw`--[^\n]*`], strings: QUOTES },
};

type Language = keyof typeof SYNTAXES;

const LANGUAGES = new Map(
  Object.entries(SYNTAXES).flatMap(([language, { extensions }]) =>
    extensions.split(" ").map((extension) => [`.${extension}`, language as Language]),
  ),
);

const OTHER_PEOPLES = /(^|\/)(node_modules|vendor|third_party|site-packages)\/|\.min\.\w+$/;

/** Nothing for prose, data and other people's code. */
export function languageOf(path: string): Language | undefined {
  return OTHER_PEOPLES.test(path) ? undefined : LANGUAGES.get(extname(path).toLowerCase());
}

interface Code {
  /** The text with its comments, and the insides of its strings, blanked. Offsets hold. */
  bare: string;
  comments: { text: string; offset: number }[];
}

export function readCode(text: string, language: Language): Code {
  const syntax = SYNTAXES[language];
  const tokens = new RegExp(`(${syntax.comments.join("|")})|${syntax.strings.join("|")}`, "g");
  const comments: Code["comments"] = [];
  const pieces: string[] = [];
  let done = 0;
  for (const { 0: token, 1: comment, index } of text.matchAll(tokens)) {
    if (comment) comments.push({ text: comment, offset: index });
    const hidden = comment || token.length < 2 ? blank(token) : `"${blank(token.slice(1, -1))}"`;
    pieces.push(text.slice(done, index), hidden);
    done = index + token.length;
  }
  return { bare: pieces.join("") + text.slice(done), comments };
}

/** The offset of each opening bracket's partner. */
export function bracketPairs(bare: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of bare.matchAll(/[(){}]/g)) {
    if (bracket === "(" || bracket === "{") open.push(index);
    else pairs.set(open.pop() ?? -1, index);
  }
  return pairs;
}
