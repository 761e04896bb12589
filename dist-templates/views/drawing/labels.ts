/** Text cut to fit a drawing, measured in the cells of a fixed-width font. */

import { count } from "#system/amounts.ts";
import { truncate } from "#system/columns.ts";
import { plain } from "#system/terminal.ts";
import { type Arrow, type Box, type Chart, endName } from "./drawing.ts";

/** One line of at most that many cells, with nothing in it that could drive a terminal or break XML. */
export function cutToCells(text: string, cells: number): string {
  const line = plain(text)
    .replace(/\s+/g, " ")
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  return truncate(line, cells).replace(/ …$/, "…");
}

/** As the step begins in YAML: `agent: implementer`. */
export function whatItDoes({ kind, detail }: Pick<Box, "kind" | "detail">): string {
  return detail ? `${kind}: ${detail}` : kind;
}

/** "pass, 1 fix, 2 visits". Empty for a step that the run did not come to. */
export function whatHappened({ visits, verdict, skipped, fixes, undone }: Box): string {
  if (visits === 0) return "";
  const outcome =
    verdict === "pass" && skipped ? "a step was skipped" : verdict && skipped ? `${verdict}, skipped` : verdict;
  const more = [undone && "undone", fixes && count(fixes, "fix", "fixes"), visits > 1 && `${visits} visits`];
  return [outcome ?? "not finished", ...more].filter(Boolean).join(", ");
}

/** "2 earlier visits did not pass", for the visits of a step before its last. */
export function earlierFailures(amount: number): string {
  return amount > 0 ? `${count(amount, "earlier visit")} did not pass` : "";
}

/** "fail → build, at most 2 times". */
export function routeWords({ to, label: keys, bound }: Arrow, { boxes }: Chart, outermost: boolean): string {
  const target = typeof to === "number" ? boxes[to]?.id : endName(to, outermost);
  return `${keys} → ${target}${bound ? `, ${bound}` : ""}`;
}
