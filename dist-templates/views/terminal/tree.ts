/** Rows as lines for a terminal, and the choice of lines when there are too many. */

import type { Run } from "#runtime/runs/run.ts";
import { count, roughly } from "#system/amounts.ts";
import { padEnd, widthOf } from "#system/columns.ts";
import { oneLine, paint, type Style } from "#system/terminal.ts";
import { cutToCells } from "../drawing/labels.ts";
import { type Row, stepRows } from "./rows.ts";
import type { TimeSpan } from "./spans.ts";
import type { Mark } from "./wording.ts";

export const MARKS: Record<Mark, [sign: string, Style]> = {
  pass: ["✓", "green"],
  iterate: ["!", "yellow"],
  fail: ["✗", "red"],
  blocked: ["■", "red"],
  working: ["▸", "cyan"],
  waiting: ["?", "yellow"],
  unfinished: ["…", "yellow"],
  skipped: ["»", "yellow"],
  undone: ["↶", "yellow"],
  advice: ["→", "cyan"],
  ahead: ["·", "dim"],
  "not-run": ["-", "dim"],
};

const LONGEST_NAME = 32;
const TIME_WIDTH = 7;

interface TreeOptions {
  width: number;
  height: number;
  stream?: NodeJS.WriteStream;
  /** Stands in for the sign of a step that is working. */
  spinner?: string;
}

export function stepLines(run: Run, spans: readonly TimeSpan[], options: TreeOptions): string[] {
  const { width, height, stream, spinner } = options;
  const whole = stepRows(run, spans);
  const rows = fit(whole.length > height ? stepRows(run, spans, true) : whole, height);
  const lead = ({ depth, name }: Row): number => 2 * depth + 2 + widthOf(cutToCells(name, LONGEST_NAME));
  const column = Math.min(
    Math.floor(width / 2),
    rows.reduce<number>((most, row) => (typeof row === "number" || !row.mark ? most : Math.max(most, lead(row))), 0),
  );
  return rows.map((row) => {
    if (typeof row === "number") return paint("dim", `⋮ ${count(row, "more line")}`, stream);
    const margin = "  ".repeat(row.depth);
    if (!row.mark) return margin + paint("bold", cutToCells(row.name, width - margin.length), stream);
    const [sign, style] = MARKS[row.mark];
    const name = padEnd(cutToCells(row.name, LONGEST_NAME), column - margin.length - 2);
    const time = (row.ms === undefined ? "" : roughly(row.ms)).padStart(TIME_WIDTH);
    const room = width - margin.length - widthOf(name) - TIME_WIDTH - 5;
    const detail = room > 1 ? cutToCells(oneLine(row.detail, room), room) : "";
    const faint = style === "dim";
    return [
      margin + paint(style, row.mark === "working" ? (spinner ?? sign) : sign, stream),
      faint ? paint("dim", name, stream) : name,
      paint("dim", time, stream),
      detail && ` ${faint ? paint("dim", detail, stream) : detail}`,
    ]
      .join(" ")
      .trimEnd();
  });
}

/**
 * At most `height` lines: first what is in progress or needs a person, then what lies nearest to that. A number stands
 * for as many rows that were left out.
 */
export function fit(rows: readonly Row[], height: number): (Row | number)[] {
  if (rows.length <= height) return [...rows];
  const isCurrent = ({ mark }: Row): boolean => mark === "working" || mark === "waiting" || mark === "unfinished";
  const current = rows.flatMap((row, index) => (isCurrent(row) ? index : []));
  const focus = current.at(-1) ?? rows.findLastIndex(({ mark }) => mark !== "not-run" && mark !== "ahead");
  const nearest = [...rows.keys()].sort((a, b) => Math.abs(a - focus) - Math.abs(b - focus));

  const kept = new Set<number>();
  const isGap = (index: number): number => (index >= 0 && index < rows.length && !kept.has(index) ? 1 : 0);
  let used = 1;
  for (const index of new Set([...current, ...nearest])) {
    // A row takes the place of its gap's line, and leaves a gap on each side that has no kept row.
    const cost = isGap(index - 1) + isGap(index + 1);
    if (used + cost > height) continue;
    used += cost;
    kept.add(index);
  }
  const lines: (Row | number)[] = [];
  for (const [index, row] of rows.entries()) {
    const last = lines.at(-1);
    if (kept.has(index)) lines.push(row);
    else if (typeof last === "number") lines[lines.length - 1] = last + 1;
    else lines.push(1);
  }
  return lines;
}
