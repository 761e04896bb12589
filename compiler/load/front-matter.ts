/** Where the front matter of a Markdown text ends. */

/** A line of hyphens that prose follows is a rule, and opens nothing. */
const OPENING = /^\s*---[ \t]*\n(?=(?:[ \t]*(?:#[^\n]*)?\n)*(?:[ \t]*["']?[\w$-]+["']?[ \t]*:|\{|---))/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\n|$)/m;

/** Offsets in the text: the keys lie from `start` to `end`. */
export interface FrontMatter {
  start: number;
  end: number;
  bodyStart: number;
}

export function findFrontMatter(text: string): FrontMatter | "unclosed" | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closing = CLOSING.exec(text.slice(start));
  if (!closing) return "unclosed";
  const end = start + closing.index;
  return { start, end, bodyStart: end + closing[0].length };
}

/** The offset of what follows the front matter, which is 0 without any. */
export function bodyStartOf(text: string): number {
  const found = findFrontMatter(text);
  return typeof found === "object" ? found.bodyStart : 0;
}
