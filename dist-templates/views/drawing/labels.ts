/** Text cut to fit a drawing, measured in the cells of a fixed-width font. */

import { count } from "#system/amounts.ts";
import { plain } from "#system/terminal.ts";
import { type Arrow, type Box, type Chart, endName } from "./drawing.ts";

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/u;
const MARK = /\p{Mn}/u;

export function cellsOf(text: string): number {
  return [...text].reduce((cells, character) => cells + (MARK.test(character) ? 0 : WIDE.test(character) ? 2 : 1), 0);
}

/** One line of at most that many cells, with nothing in it that could drive a terminal or break XML. */
export function cutToCells(text: string, cells: number): string {
  const line = plain(text)
    .replace(/\s+/g, " ")
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  if (cellsOf(line) <= cells) return line;
  let kept = "";
  for (const character of line) {
    if (cellsOf(kept + character) >= cells) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** As the step begins in YAML: `agent: implementer`. */
export function whatItDoes({ kind, detail }: Pick<Box, "kind" | "detail">): string {
  return detail ? `${kind}: ${detail}` : kind;
}

/** "pass, 1 fix, 2 visits". Empty for a step that the run did not come to. */
export function whatHappened({ visits, verdict, skipped, fixes }: Box): string {
  if (visits === 0) return "";
  const standing =
    verdict === "pass" && skipped ? "a step was skipped" : verdict && skipped ? `${verdict}, skipped` : verdict;
  const more = [fixes && count(fixes, "fix", "fixes"), visits > 1 && `${visits} visits`];
  return [standing ?? "not finished", ...more].filter(Boolean).join(", ");
}

/** "fail → build, at most 2 times". */
export function routeWords({ to, label: keys, bound }: Arrow, { boxes }: Chart, outermost: boolean): string {
  const target = typeof to === "number" ? boxes[to]?.id : endName(to, outermost);
  return `${keys} → ${target}${bound ? `, ${bound}` : ""}`;
}
