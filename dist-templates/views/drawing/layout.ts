/** Where everything stands in a picture. Each list is laid out by itself, and is then one node of the list around it. */
import { Graph, layout } from "@dagrejs/dagre";
import { widthOf as columnsOf } from "#system/columns.ts";
import { type Arrow, type Box, type Chart, type Destination, endName, shownArrows } from "./drawing.ts";
import { cutToCells, earlierFailures, routeWords, whatHappened, whatItDoes } from "./labels.ts";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 17;
export const PADDING = 10;
/** A little over what common fixed-width fonts need. */
const CELL_WIDTH = 7.3;
const LINE_CELLS = 44;
/** For steps that stand side by side. */
const NARROW_CELLS = 24;
const SPACING = { nodesep: 24, edgesep: 16, ranksep: 40, align: "UR" } as const;
const END_HEIGHT = 26;
/** Dagre's work grows with every step that a route passes by. */
const MOST_STEPS_PASSED = 500;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

interface Line {
  text: string;
  role: "id" | "muted" | "note" | "happened" | "earlier";
}

/** Points are top left corners, from the corner of their list. */
export type PlacedBox = Point & Size & { box: Box; lines: Line[]; inside?: Point & Laid };
export type PlacedEnd = Point & Size & { name: string; reached: boolean };
export type PlacedArrow = { arrow: Arrow; points: Point[]; caption: Point & Size & { lines: string[] } };

export interface Laid extends Size {
  boxes: PlacedBox[];
  ends: PlacedEnd[];
  arrows: PlacedArrow[];
}

export function widthOf(text: string): number {
  return Math.ceil(columnsOf(text) * CELL_WIDTH);
}

export function layOut(chart: Chart, outermost = true): Laid {
  const shown = shownArrows(chart, outermost);
  const tooLong = longestRoutes(shown, chart.boxes.length);
  const arrows = shown.filter((arrow) => !tooLong.has(arrow));
  const boxes = chart.boxes.map((box, position) => {
    const named = chart.arrows[position]?.filter((arrow) => tooLong.has(arrow)) ?? [];
    const notes = [...box.notes, ...named.map((arrow) => routeWords(arrow, chart, outermost))];
    return measure({ ...box, notes }, chart.concurrent ? NARROW_CELLS : LINE_CELLS);
  });
  const ends = new Map<Destination, PlacedEnd>();
  for (const end of ["end", "abort"] as const) {
    const arriving = arrows.filter(({ to }) => to === end);
    const name = endName(end, outermost);
    const size = { width: widthOf(name) + 3 * PADDING, height: END_HEIGHT };
    if (arriving.length > 0) ends.set(end, { x: 0, y: 0, ...size, name, reached: arriving.some(({ taken }) => taken) });
  }
  const nodes = new Map<Destination, Point & Size>([...boxes.entries(), ...ends]);

  // Dagre gives its nodes and edges their positions in place, by their centres.
  const graph = new Graph({ multigraph: true }).setGraph({ ...SPACING });
  for (const [place, node] of nodes) graph.setNode(String(place), node);
  const edges = arrows.map((arrow, number) => {
    const { from, to, bound } = arrow;
    const lines = [arrow.label, bound].flatMap((text) => (text ? cutToCells(text, LINE_CELLS) : []));
    const size = {
      width: Math.max(0, ...lines.map((text) => widthOf(text) + PADDING)),
      height: lines.length * LINE_HEIGHT,
    };
    const isOnward = to === from + 1 || (to === "end" && from === boxes.length - 1);
    const edge = { ...size, x: 0, y: 0, points: [] as Point[], labelpos: "c", weight: isOnward ? 20 : 1 };
    // Every edge is given pointing down, so that the steps keep the order of the source.
    graph.setEdge(String(bound ? to : from), String(bound ? from : to), edge, String(number));
    return { arrow, lines, size, edge };
  });
  for (let position = 1; !chart.concurrent && position < boxes.length; position++) {
    const isTied = chart.arrows[position - 1]?.some(({ to }) => to === position);
    if (!isTied) graph.setEdge(String(position - 1), String(position), { weight: 0 }, "order");
  }
  layout(graph);

  for (const node of nodes.values()) Object.assign(node, cornerOf(node));
  const placed = edges.map(({ arrow, lines, size, edge }): PlacedArrow => {
    const own = arrow.to === arrow.from ? boxes[arrow.from] : undefined;
    const points = own ? loop(own, edge) : arrow.bound ? edge.points.toReversed() : edge.points;
    return { arrow, points, caption: { ...cornerOf({ ...edge, ...size }), ...size, lines } };
  });
  const { width = 0, height = 0 } = graph.graph() as Partial<Size>;
  return { width, height, boxes, ends: [...ends.values()], arrows: placed };
}

/** The routes to name in words, so that the others can be drawn quickly and followed by eye. */
function longestRoutes(arrows: Arrow[], steps: number): Set<Arrow> {
  const passed = ({ from, to }: Arrow): number =>
    Math.max(0, Math.abs((typeof to === "number" ? to : steps) - from) - 1);
  const named = new Set<Arrow>();
  let total = 0;
  for (const arrow of arrows.toSorted((one, other) => passed(one) - passed(other))) {
    total += passed(arrow);
    if (total > MOST_STEPS_PASSED) named.add(arrow);
  }
  return named;
}

function measure(box: Box, mostCells: number): PlacedBox {
  const all: Line[] = [
    { role: "muted", text: box.phase?.toUpperCase() ?? "" },
    { role: "id", text: box.id },
    { role: "muted", text: cutToCells(whatItDoes(box), mostCells) },
    ...box.notes.map((text): Line => ({ role: "note", text })),
    { role: "happened", text: whatHappened(box) },
    { role: "earlier", text: earlierFailures(box.failedBefore ?? 0) },
  ];
  const lines = all.filter(({ text }) => text).map(({ role, text }) => ({ role, text: cutToCells(text, LINE_CELLS) }));
  const laid = box.inside && layOut(box.inside, false);
  const width = Math.max(laid?.width ?? 0, ...lines.map(({ text }) => widthOf(text))) + 2 * PADDING;
  const heading = lines.length * LINE_HEIGHT + 1.5 * PADDING;
  const inside = laid && { ...laid, x: (width - laid.width) / 2, y: heading };
  return { box, lines, inside, x: 0, y: 0, width, height: heading + (laid ? laid.height + PADDING : 0) };
}

function cornerOf({ x, y, width, height }: Point & Size): Point {
  return { x: x - width / 2, y: y - height / 2 };
}

/** From a step's right side, around its caption, and back. Dagre leaves room for this, but draws it wrongly. */
function loop(box: Point & Size, caption: Point): Point[] {
  const side = box.x + box.width;
  const top = box.y + 6;
  const bottom = box.y + box.height - 6;
  return [
    { x: side, y: bottom },
    { x: caption.x, y: bottom },
    { x: caption.x, y: top },
    { x: side, y: top },
  ];
}
