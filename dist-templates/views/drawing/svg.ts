/** A drawing as one SVG element, which can stand alone in a file or inside an HTML page. */
import { markupText } from "#protocol/quoting.ts";
import type { Drawing } from "./drawing.ts";
import { cutToCells } from "./labels.ts";
import {
  FONT_SIZE,
  type Laid,
  LINE_HEIGHT,
  layOut,
  PADDING,
  type PlacedArrow,
  type PlacedBox,
  type PlacedEnd,
  type Point,
  type Size,
  widthOf,
} from "./layout.ts";

const MARGIN = 12;
const TITLE_CELLS = 100;
const BASELINE = 12.5;
/** A page may shrink the picture to fit, but no further than this. */
const SMALLEST_SCALE = 0.6;

/** Light and dark. A page overrides one by setting `--graph-NAME`. */
const COLOURS = {
  ink: ["#1c2128", "#e6edf3"],
  muted: ["#57606a", "#9ea7b3"],
  line: ["#7d8590", "#76808c"],
  surface: ["#ffffff", "#161b22"],
  group: ["#f3f5f8", "#21272f"],
  taken: ["#0a5fd0", "#6cb0ff"],
  pass: ["#17753a", "#56d06e"],
  iterate: ["#8f5f00", "#e3b341"],
  fail: ["#c5222e", "#ff7b72"],
  blocked: ["#7a45d1", "#c9a2ff"],
} as const;

/** The plain colour comes first, for programs that know neither variables nor `light-dark()`. */
function coloured(property: string, name: keyof typeof COLOURS): string {
  const [light, dark] = COLOURS[name];
  return `${property}:${light};${property}:var(--graph-${name},light-dark(${light},${dark}));`;
}

const RULES: Record<string, string> = {
  text: `font:${FONT_SIZE}px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;${coloured("fill", "ink")}`,
  ".g-id": "font-weight:700",
  ".g-muted": coloured("fill", "muted"),
  ".g-earlier": coloured("fill", "fail"),
  ".g-note": "font-style:italic",
  ".g-ground": coloured("fill", "surface"),
  "[data-address] .g-ground": coloured("fill", "group"),
  ".g-box": coloured("fill", "surface") + coloured("stroke", "line"),
  ".g-group": coloured("fill", "group"),
  ".g-optional": "stroke-dasharray:4 3",
  ".g-arrow path": `fill:none;${coloured("stroke", "line")}`,
  ".g-arrow polygon": coloured("fill", "line"),
  ".g-taken path": `stroke-width:2.2;${coloured("stroke", "taken")}`,
  ".g-taken polygon": coloured("fill", "taken"),
  ".g-visited>.g-box": `stroke-width:2.2;${coloured("stroke", "taken")}`,
  ".g-unvisited>text": `font-weight:400;${coloured("fill", "muted")}`,
  ...Object.fromEntries(
    (["pass", "iterate", "fail", "blocked"] as const).flatMap((verdict) => [
      [`.g-${verdict}>.g-box`, coloured("stroke", verdict)],
      [`.g-${verdict}>.g-happened`, coloured("fill", verdict)],
    ]),
  ),
};

const STYLE = [
  `:root.opc-graph{color-scheme:light dark;${coloured("background", "surface")}}`,
  ...Object.entries(RULES).map(([selector, rule]) => `.opc-graph ${selector}{${rule}}`),
].join("\n");

export function toSvg({ name, calls, chart, traced }: Drawing): string {
  const laid = layOut(chart);
  const title = cutToCells(`${name}: ${calls}`, TITLE_CELLS);
  const top = 2 * MARGIN + LINE_HEIGHT;
  const width = Math.ceil(Math.max(laid.width, widthOf(title)) + 2 * MARGIN);
  const height = Math.ceil(top + laid.height + MARGIN);
  const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" style="min-width:${Math.ceil(width * SMALLEST_SCALE)}px"`;
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" class="opc-graph" ${size} role="img" aria-label="${markupText(title)}">`,
    `<style>\n${STYLE}\n</style>`,
    `<rect class="g-ground" width="${width}" height="${height}" rx="6"/>`,
    text("g-id", { x: MARGIN, y: MARGIN }, title),
    list({ ...laid, x: (width - laid.width) / 2, y: top }, traced),
    "</svg>",
  ].join("\n")}\n`;
}

function list({ x, y, boxes, ends, arrows }: Point & Laid, traced: boolean): string {
  const parts = [...arrows.map(arrow), ...boxes.map((box) => step(box, traced)), ...ends.map(end)];
  // Last, so that no line runs over a caption.
  return `<g transform="translate(${pair({ x, y })})">\n${[...parts, ...arrows.flatMap(caption)].join("\n")}\n</g>`;
}

function step(placed: PlacedBox, traced: boolean): string {
  const { box, lines, inside, width, height } = placed;
  const colour = (box.skipped || box.undone) && box.verdict === "pass" ? "iterate" : box.verdict;
  const state = box.visits > 0 ? `g-visited g-${colour ?? "open"}` : traced ? "g-unvisited" : "g-step";
  const shape = `g-box${inside ? " g-group" : ""}${box.optional ? " g-optional" : ""}`;
  return [
    `<g class="${state}" data-address="${markupText(box.address)}" transform="translate(${pair(placed)})">`,
    rectangle(shape, { x: 0, y: 0, width, height }, box.kind === "ask" ? 16 : 5),
    ...lines.map((line, row) =>
      text(`g-${line.role}`, { x: PADDING, y: 0.75 * PADDING + row * LINE_HEIGHT }, line.text),
    ),
    inside ? list(inside, traced) : "",
    "</g>",
  ].join("");
}

function end(placed: PlacedEnd): string {
  const { x, y, width, height, name, reached } = placed;
  const at = { x: x + (width - widthOf(name)) / 2, y: y + (height - LINE_HEIGHT) / 2 };
  return `<g${reached ? ' class="g-visited"' : ""}>${rectangle("g-box", placed, height / 2)}${text("g-id", at, name)}</g>`;
}

/** A line that rounds each of its corners, and a head drawn by hand, as a marker would need an id. */
function arrow({ arrow: { taken }, points }: PlacedArrow): string {
  const first = points[0];
  const last = points.at(-1);
  const before = points.at(-2);
  if (!first || !last || !before) return "";
  const bends = points.slice(1, -1).map((corner, index) => {
    const from = points[index] as Point;
    const to = points[index + 2] as Point;
    return `L${pair(towards(corner, from))}Q${pair(corner)} ${pair(towards(corner, to))}`;
  });
  const degrees = Math.round((Math.atan2(last.y - before.y, last.x - before.x) * 180) / Math.PI);
  const head = `<polygon points="0,0 -8,-4 -8,4" transform="translate(${pair(last)}) rotate(${degrees})"/>`;
  const line = `<path d="M${pair(first)}${bends.join("")}L${pair(towards(last, before, 6))}"/>`;
  return `<g class="g-arrow${taken > 0 ? " g-taken" : ""}">${line}${head}</g>`;
}

function caption({ caption: placed }: PlacedArrow): string[] {
  const { x, y, width, lines } = placed;
  const texts = lines.map((line, row) =>
    text(row === 0 ? "g-keys" : "g-note", { x: x + (width - widthOf(line)) / 2, y: y + row * LINE_HEIGHT }, line),
  );
  return lines.length > 0 ? [rectangle("g-ground", placed, 4) + texts.join("")] : [];
}

/** The point that far along the way, but never past its middle. */
function towards(from: Point, to: Point, distance = 14): Point {
  const share = Math.min(0.5, distance / Math.hypot(to.x - from.x, to.y - from.y));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function rectangle(classes: string, { x, y, width, height }: Point & Size, radius: number): string {
  return `<rect class="${classes}" x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" rx="${radius}"/>`;
}

function text(classes: string, { x, y }: Point, words: string): string {
  return `<text class="${classes}" x="${round(x)}" y="${round(y + BASELINE)}">${markupText(words)}</text>`;
}

function pair({ x, y }: Point): string {
  return `${round(x)},${round(y)}`;
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
