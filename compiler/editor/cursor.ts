/**
 * Where a cursor stands in a file that may be half typed. What is being typed gives way to underscores, and is
 * finished in one way after another until YAML can read the file.
 */
import { isMarkdown } from "../load/document.ts";
import { findFrontMatter } from "../load/front-matter.ts";
import { entriesOf, type Node, type ScalarNode } from "../load/node.ts";
import type { FileKind } from "../load/schemas.ts";
import { lineAround } from "../load/source-text.ts";
import { type Mended, mendSyntax } from "./mend.ts";
import { shapeAt } from "./schema.ts";
import { applyEdits, blanked, type Extent, holds, type TextFile } from "./text-file.ts";

export type KeyPath = (string | number)[];

interface Place {
  /** The keys and list positions that lead to the value, or to the mapping that holds the key. */
  path: KeyPath;
  /** The lists and mappings around it, outermost first. */
  parents: Node[];
  isKey: boolean;
  extent: Extent;
}

export interface Cursor extends Omit<Place, "extent"> {
  offset: number;
  /** The whole text, made readable. It has nodes unless the file is plain text. */
  text: string;
  mended?: Mended;
  /** Where the placeholder stands in that text. */
  anchor: number;
  /** The key or value in the file as it is, without its quotes. */
  scalar: Extent;
  /** The quote around the value, if any. */
  quote: string;
  /** Inside an expression: its source up to the cursor. */
  expression?: string;
}

/** The keys whose value is an expression without `${{ }}`. */
const BARE_EXPRESSIONS = ["if", "each", "assert", "findings", "that", "key"];
const WORD = /[\p{L}\p{N}_-]/u;
/** Indentation, list dashes and a key: what comes before a value on its line. */
const LEAD = /^ *(?:- +)*(?:[\w.-]+: +)?/;
const KEY_SO_FAR = /^ *(?:- +)*(?:[^\s:#"'{[][^\s:]*)?$/;
const CLOSERS: Record<string, string> = { "[": "]", "{": "}" };

/** Without a kind, the file is text such as a prompt, in which only inserts mean anything. */
export function cursorAt(file: TextFile, kind: FileKind | undefined, offset: number): Cursor | undefined {
  const head = kind && isMarkdown({ file: file.path }) ? frontMatterOf(file.text) : undefined;
  if (head && !holds(head, offset)) return undefined;
  const yaml = head ? blanked(file.text.slice(0, head.end), { start: 0, end: head.start }) : file.text;
  const insert = insertAround(yaml, offset);
  const attempts = insert ? withInsertClosed(yaml, insert) : withWordFinished(yaml, offset);
  if (!kind) {
    const [{ text, anchor }] = attempts;
    const rest = { path: [], parents: [], isKey: false, quote: "" };
    return insert && { ...rest, offset, text, anchor, scalar: insert, expression: yaml.slice(insert.start, offset) };
  }

  const best = leastFaulty(file.path, attempts);
  const place = best && placeOf(best.mended, best.anchor);
  if (!best || !place) return undefined;
  const { mended, anchor } = best;
  const { path, parents, isKey, extent } = place;
  const opening = mended.file.text.charAt(extent.start);
  const quote = /["']/.test(opening) ? opening : "";
  const start = /[|>]/.test(opening) ? lineAround(yaml, extent.start).end : extent.start + quote.length;
  // The placeholder's value may run on into what was added to finish it.
  const end = Math.max(offset, Math.min(extent.end - quote.length - best.added, lineAround(yaml, offset).end));
  const isBare = !isKey && BARE_EXPRESSIONS.includes(String(path.at(-1))) && shapeAt(kind, path)?.description;
  const from = insert?.start ?? (isBare && !yaml.slice(start, offset).includes("${{") ? start : undefined);
  return {
    ...{ path, parents, isKey, offset, mended, anchor, quote, scalar: { start, end } },
    text: head ? file.text : mended.file.text,
    expression: from === undefined ? undefined : unescaped(yaml.slice(from, offset), quote),
  };
}

/** The run of matching characters around an offset. */
export function wordAround(text: string, offset: number, character: RegExp): Extent {
  let [start, end] = [offset, offset];
  while (start > 0 && character.test(text.charAt(start - 1))) start -= 1;
  while (end < text.length && character.test(text.charAt(end))) end += 1;
  return { start, end };
}

function frontMatterOf(text: string): Extent {
  const found = findFrontMatter(text);
  if (typeof found === "object") return { start: found.start, end: Math.max(found.start, found.end - 1) };
  // Before it has a whole key, it is no front matter yet.
  const [whole = "", keys = ""] = /^---\n([\w-]*)(?=\n---|$)/.exec(text) ?? [];
  return whole ? { start: 4, end: 4 + keys.length } : { start: -1, end: -1 };
}

interface Attempt {
  text: string;
  anchor: number;
  /** How much longer the key or value has become. */
  added: number;
}

/** The inside of the `${{ }}` around an offset. One that is still open ends at the offset. */
function insertAround(text: string, offset: number): (Extent & { closed: boolean }) | undefined {
  const start = text.lastIndexOf("${{", offset - 3) + 3;
  const typed = text.slice(start, offset);
  if (start < 3 || start > offset || text[start - 4] === "$" || typed.includes("}}")) return undefined;
  // An insert that was left open further up does not reach into the keys below it.
  const nextKey = /\n *(?:- |[\w-]+:(?:\s|$))/;
  const end = text.indexOf("}}", offset);
  const closed = end !== -1 && !text.slice(offset, end).includes("${{") && !nextKey.test(text.slice(start, end));
  if (!closed && typed.includes("\n") && nextKey.test(typed)) return undefined;
  return { start, end: closed ? end : offset, closed };
}

function withInsertClosed(text: string, insert: Extent & { closed: boolean }): [Attempt, ...Attempt[]] {
  const { start, end, closed } = insert;
  const inside = `_${text.slice(start + 1, end).replace(/[^\n]/g, " ")}`.replace(
    /^_/,
    text[start] === "\n" ? "_\n" : "_",
  );
  const before = text.slice(0, start - 3);
  const whole = closed ? `\${{${inside}}}` : "${{_}}";
  const after = text.slice(closed ? end + 2 : wordAround(text, end, WORD).end);
  const below = after.slice(lineAround(after, 0).end);
  const closers = closersOf(before.slice(before.lastIndexOf("\n") + 1));
  return [
    { text: before + whole + after, anchor: start, added: 0 },
    { text: before + whole + closers + below, anchor: start, added: 0 },
    // Inside brackets it needs quotes, which its author has yet to find out.
    { text: `${before}"\${{_}}"${after}`, anchor: start + 1, added: 0 },
    { text: `${before}"\${{_}}"${closers}${below}`, anchor: start + 1, added: 0 },
  ];
}

function withWordFinished(text: string, offset: number): [Attempt, ...Attempt[]] {
  const word = wordAround(text, offset, WORD);
  const line = lineAround(text, offset);
  const [before, after] = [text.slice(line.start, word.start), text.slice(word.end, line.end)];
  const placeholder = "_".repeat(Math.max(1, word.end - word.start));
  const attempt = (ending: string, rest: string): Attempt => ({
    text: applyEdits(text, [{ start: word.start, end: line.end, text: placeholder + ending + rest }]),
    anchor: word.start,
    added: word.start === word.end ? 1 : 0,
  });
  const value = line.start + (LEAD.exec(before)?.[0].length ?? 0);
  const wholeValue = applyEdits(text, [{ start: value, end: line.end, text: "_" }]);
  const others = [
    attempt(closersOf(before), ""),
    // An expression is often no YAML until it is quoted, as with `!a` or `a ? b : c`.
    { text: wholeValue, anchor: value, added: 0 },
  ];
  const asWritten = attempt("", after);
  const mayBeKey = KEY_SO_FAR.test(before) && /^\s*(#.*)?$/.test(after);
  return mayBeKey ? [attempt(":", after), asWritten, ...others] : [asWritten, ...others];
}

/** What closes the quotes and brackets that the start of a line leaves open. */
function closersOf(before: string): string {
  const value = before.replace(LEAD, "");
  if (!/^["'[{]/.test(value)) return "";
  const open: string[] = [];
  for (const [token] of value.matchAll(/"(?:[^"\\]|\\.)*"|'[^']*'|["'].*|[[\]{}]/g)) {
    if (token === "]" || token === "}") open.pop();
    else if (CLOSERS[token]) open.push(CLOSERS[token]);
    else if (token.length === 1 || token.at(-1) !== token[0]) open.push(token.charAt(0));
  }
  return open.reverse().join("");
}

function leastFaulty(path: string, attempts: Attempt[]): (Attempt & { mended: Mended }) | undefined {
  let best: (Attempt & { mended: Mended }) | undefined;
  for (const attempt of attempts) {
    const mended = mendSyntax(path, attempt.text, attempt.anchor, best && best.mended.faults - 1);
    if (mended) best = { ...attempt, mended };
    if (best?.mended.faults === 0) break;
  }
  return best;
}

function placeOf({ root, file }: Mended, anchor: number): Place | undefined {
  const around = ({ span }: Pick<ScalarNode, "span">): Extent | undefined => {
    const extent = file.extentOf(span);
    return extent.start <= anchor && anchor < extent.end ? extent : undefined;
  };
  const search = (node: Node, path: KeyPath, above: Node[]): Place | undefined => {
    const extent = node.kind === "scalar" && around(node);
    if (extent) return { path, parents: above, isKey: false, extent };
    const parents = [...above, node];
    for (const [index, item] of (node.kind === "list" ? node.items : []).entries()) {
      const found = search(item, [...path, index], parents);
      if (found) return found;
    }
    // What an anchor under `x-` holds gets its meaning from the place that uses it.
    const isAside = (key: string): number => Number(key.startsWith("x-"));
    for (const { key, value } of entriesOf(node).sort(
      (one, other) => isAside(one.key.value) - isAside(other.key.value),
    )) {
      const name = around(key);
      const found = name ? { path, parents, isKey: true, extent: name } : search(value, [...path, key.value], parents);
      if (found) return found;
    }
    return undefined;
  };
  return search(root, [], []);
}

function unescaped(text: string, quote: string): string {
  if (quote === "'") return text.replaceAll("''", "'");
  return quote === '"' ? text.replace(/\\(["\\])/g, "$1") : text;
}
