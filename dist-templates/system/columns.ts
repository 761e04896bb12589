/** Text measured and laid out in terminal columns, where a Chinese character or an emoji takes two. */

/** ASCII, and the marks that opc itself prints. Each takes one column. */
const NARROW = /^[ -~·…→]*$/;

// Loading either package takes about as long as starting Node, so `require` puts it off until a text needs it.
const stringWidth = (text: string): number => (require("string-width") as typeof import("string-width")).default(text);
const wrapAnsi = (text: string, width: number): string =>
  (require("wrap-ansi") as typeof import("wrap-ansi")).default(text, width);

export function widthOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export function padEnd(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

/** At most `width` columns, with "…" in place of what is cut off. */
export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  if (width < 1) return "";
  if (NARROW.test(text)) return `${text.slice(0, width - 1)}…`;
  let kept = "";
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += widthOf(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Breaks one line at its spaces. A word that is wider than `width`, such as a path, stays whole. */
export function wrapLine(line: string, width: number): string[] {
  return widthOf(line) <= width ? [line] : wrapAnsi(line, width).split("\n");
}

/** Rows whose cells line up. A row's last cell may be as long as it likes, unless the cells are `numbers`. */
export function table(rows: readonly (readonly string[])[], { numbers = false } = {}): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    const measured = numbers ? row : row.slice(0, -1);
    for (const [column, cell] of measured.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  // With `numbers`, the first column names the row and the others are set right.
  const pad = (cell: string, column: number): string =>
    numbers && column > 0 ? cell.padStart(widths[column] ?? 0) : padEnd(cell, widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** A table as one indented text, to stand under a heading. */
export function indentedTable(rows: readonly (readonly string[])[]): string {
  return table(rows.map((row) => ["", ...row])).join("\n");
}
