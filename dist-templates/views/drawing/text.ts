/** A drawing for a terminal: steps from top to bottom, and a lane on the left for each route that jumps. */
import { type Box, type Chart, type Destination, type Drawing, endName, shownArrows } from "./drawing.ts";
import { cutToCells, routeWords, whatHappened, whatItDoes } from "./labels.ts";

/** Routes that find no free lane are still named in words. */
const MOST_LANES = 4;
const FEWEST_CELLS = 16;

interface Row {
  /** Lines and marks, each one cell wide. */
  frame: string;
  /** Outside text, which is cut to fit. */
  words: string;
}

export function toText({ name, calls, chart }: Drawing, columns = 80): string {
  const lines = chartRows(chart, true).map(({ frame, words }) => {
    return (frame + cutToCells(words, Math.max(FEWEST_CELLS, columns - frame.length))).trimEnd();
  });
  return `${cutToCells(name, columns)}: ${calls}\n\n${lines.join("\n")}\n`;
}

function chartRows(chart: Chart, outermost: boolean): Row[] {
  const { boxes, arrows, concurrent } = chart;
  const hasEnd = shownArrows(chart, outermost).some(({ to }) => to === "end");
  const rows: Row[] = [];
  const arrivals = new Map<Destination, number>();
  const jumps: { row: number; to: Destination }[] = [];

  for (const [position, box] of boxes.entries()) {
    const next = position + 1 < boxes.length ? position + 1 : "end";
    const leaving = arrows[position] ?? [];
    const goesOn = leaving.some(({ to }) => to === next) && (next !== "end" || hasEnd);
    const spine = goesOn ? "│" : " ";
    const routes = leaving.filter(({ label: words }) => words !== "");

    arrivals.set(position, rows.length);
    rows.push({ frame: concurrent ? "◇ " : "● ", words: heading(box) });
    const stem = routes.length > 0 ? "│" : spine;
    // A `goto` is all in its route.
    const lines = box.kind === "goto" ? box.notes : [whatItDoes(box), ...box.notes];
    for (const words of lines) rows.push({ frame: `${stem}   `, words });
    for (const { frame, words } of box.inside ? chartRows(box.inside, false) : []) {
      rows.push({ frame: `${stem}   ${frame}`, words });
    }
    for (const [index, arrow] of routes.entries()) {
      if (arrow.to !== next && arrow.to !== "abort") jumps.push({ row: rows.length, to: arrow.to });
      const frame = goesOn || index + 1 < routes.length ? "├ " : "└ ";
      rows.push({ frame, words: routeWords(arrow, chart, outermost) });
    }
  }
  if (hasEnd) {
    arrivals.set("end", rows.length);
    rows.push({ frame: "■ ", words: endName("end", outermost) });
  }
  return withLanes(
    rows,
    jumps.map(({ row, to }) => ({ from: row, to: arrivals.get(to) ?? row })),
  );
}

function heading(box: Box): string {
  const happened = whatHappened(box);
  return box.id + (box.phase === undefined ? "" : ` (${box.phase})`) + (happened && `: ${happened}`);
}

/** By the directions that a cell joins: up, down, left, right. */
const UP = 1;
const DOWN = 2;
const LEFT = 4;
const RIGHT = 8;
const CELLS = " │││─┘┐┤─└┌├─┴┬┼";
const CROSSED: Record<string, string> = { "├ ": "┼ ", "└ ": "┴ " };

function withLanes(rows: Row[], jumps: { from: number; to: number }[]): Row[] {
  const lanes: number[][] = [];
  const placed: { from: number; to: number; lane: number }[] = [];
  // Short jumps take the inner lanes, so that few lines cross.
  for (const jump of jumps.toSorted((a, b) => Math.abs(a.from - a.to) - Math.abs(b.from - b.to))) {
    const top = Math.min(jump.from, jump.to);
    const bottom = Math.max(jump.from, jump.to);
    const free = lanes.findIndex((cells) => !cells.slice(top, bottom + 1).some(Boolean));
    if (free < 0 && lanes.length === MOST_LANES) continue;
    const lane = free < 0 ? lanes.push(rows.map(() => 0)) - 1 : free;
    const cells = lanes[lane] as number[];
    cells.fill(UP | DOWN, top, bottom);
    [cells[top], cells[bottom]] = [DOWN | RIGHT, UP | RIGHT];
    placed.push({ ...jump, lane });
  }
  if (lanes.length === 0) return rows;

  const departures = new Set(placed.map(({ from }) => from));
  const arrivals = new Set(placed.map(({ to }) => to));
  return rows.map(({ frame, words }, row) => {
    let gutter = "";
    let across = false;
    for (const cells of lanes.toReversed()) {
      const cell: number = (cells[row] ?? 0) | (across ? LEFT | RIGHT : 0);
      across = (cell & RIGHT) !== 0;
      gutter += CELLS[cell] + (across ? "─" : " ");
    }
    if (arrivals.has(row)) return { frame: `${gutter.slice(0, -1)}▸${frame}`, words };
    return { frame: gutter + (departures.has(row) ? CROSSED[frame] : frame), words };
  });
}
