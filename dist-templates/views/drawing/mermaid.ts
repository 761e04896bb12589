import { type Chart, type Drawing, endName, shownArrows } from "./drawing.ts";
import { cutToCells, whatHappened, whatItDoes } from "./labels.ts";

const LINE_CELLS = 60;

export function toMermaid({ name, calls, chart }: Drawing): string {
  const title = JSON.stringify(`${cutToCells(name, LINE_CELLS)}: ${calls}`);
  return `${["---", `title: ${title}`, "---", "flowchart TD", ...chartLines(chart, "s")].join("\n")}\n`;
}

/** Nodes are named by position, as an id such as `end` or `class` means something to Mermaid. */
function chartLines(chart: Chart, prefix: string): string[] {
  const outermost = prefix === "s";
  const arrows = shownArrows(chart, outermost);
  const boxes = chart.boxes.flatMap((box, position) => {
    const node = `${prefix}_${position}`;
    const heading = box.phase === undefined ? box.id : `${box.id} (${box.phase})`;
    const lines = [heading, whatItDoes(box), ...box.notes, whatHappened(box)].filter(Boolean).map(escaped);
    if (!box.inside)
      return box.kind === "ask" ? `${node}{{"${lines.join("<br>")}"}}` : `${node}["${lines.join("<br>")}"]`;
    // Mermaid leaves room for one line above a subgraph, so the rest is a note inside it.
    const [first, ...rest] = lines;
    const inner = chartLines(box.inside, node);
    const note = ["direction TB", `${node}_note>"${rest.join("<br>")}"]`];
    const below = box.inside.boxes.slice(0, box.inside.concurrent ? undefined : 1);
    const ties = below.map((_, index) => `${node}_note ~~~ ${node}_${index}`);
    return [`subgraph ${node}["${first}"]`, ...note.map(indented), ...inner, ...ties.map(indented), "end"];
  });
  const ends = (["end", "abort"] as const)
    .filter((end) => arrows.some(({ to }) => to === end))
    .map((end) => `${prefix}_${end}(["${endName(end, outermost)}"])`);
  const links = arrows.map(({ from, to, label: keys, bound, taken }) => {
    const words = bound ? `${keys}, ${bound}` : keys;
    const line = taken > 0 ? "==>" : bound ? "-.->" : "-->";
    return `${prefix}_${from} ${line}${words && `|"${escaped(words)}"|`} ${prefix}_${to}`;
  });
  return [...boxes, ...ends, ...links].map(indented);
}

function indented(line: string): string {
  return `  ${line}`;
}

/** Labels are read as Markdown and HTML, so punctuation goes in as Mermaid's character codes. */
function escaped(text: string): string {
  return cutToCells(text, LINE_CELLS).replace(
    /[^\p{L}\p{M}\p{N} ,.'()=/?…:-]|:(?! )/gu,
    (found) => `#${found.codePointAt(0)};`,
  );
}
