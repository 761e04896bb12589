/** The pieces that every view of a run is made of. Each makes outside text safe for a terminal. */

import { type RunFinding, type Verdict, worstFirst } from "#protocol/findings.ts";
import { wrapLine } from "#system/columns.ts";
import { excerpt, LINE_LENGTH, oneLine, paint, type Style } from "#system/terminal.ts";
import { type Measure, measureWords } from "./measures.ts";

const VERDICT_STYLES: Record<Verdict, Style> = { pass: "green", iterate: "yellow", fail: "red", blocked: "red" };
const LABEL_WIDTH = 8;
const NEAR_LIMIT = 0.8;

export function label(word: string, style: Style, stream?: NodeJS.WriteStream): string {
  return paint(style, word.padEnd(LABEL_WIDTH), stream);
}

export function verdictLabel(verdict: Verdict, stream?: NodeJS.WriteStream): string {
  return label(verdict, VERDICT_STYLES[verdict], stream);
}

/** Breaks lines at spaces to fit the terminal, less `margin`, and keeps their indent. A pipe gets them whole. */
export function wrap(lines: readonly string[], margin = 0): string[] {
  if (!process.stdout.isTTY) return [...lines];
  return lines.flatMap((line) => {
    const [lead = ""] = /^ {0,12}(- )?/.exec(line) ?? [];
    const width = Math.max(20, (process.stdout.columns || 80) - margin - lead.length - 1);
    const pieces = wrapLine(line.slice(lead.length), width);
    return pieces.map((piece, index) => (index === 0 ? lead + piece : " ".repeat(lead.length) + piece));
  });
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => (line === "" ? line : `  ${line}`));
}

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", paint("bold", oneLine(title, LINE_LENGTH)), ...indent(lines)];
}

/** At most `most` items, and then where the rest are. */
export function someOf<T>(items: readonly T[], most: number, show: (item: T) => string | string[]): string[] {
  const rest = items.length > most ? [`and ${items.length - most} more; --json lists them all`] : [];
  return [...items.slice(0, most).flatMap(show), ...rest];
}

export function findingLines(findings: readonly RunFinding[], most: number, linesEach: number): string[] {
  const lines = someOf(
    worstFirst(findings),
    most,
    ({ id, acceptable, severity, address, location, problem, why, fix, deferred, ungrounded }) => {
      const marks = [address, acceptable && `id ${id}`, deferred && "deferred", ungrounded && "ungrounded"]
        .filter(Boolean)
        .join(", ");
      const style = severity === "critical" ? "red" : severity === "warning" ? "yellow" : "dim";
      const advice = [why && `Why: ${why}`, fix && `Fix: ${fix}`].flatMap((text) =>
        text ? [oneLine(text, LINE_LENGTH)] : [],
      );
      const heading = `${paint(style, severity)} ${oneLine(`${location ?? ""} (${marks})`, LINE_LENGTH)}`;
      return [heading, ...indent(wrap([...excerpt(problem, linesEach), ...advice], 4))];
    },
  );
  const canAccept = findings.some(({ acceptable, severity }) => acceptable && severity !== "suggestion");
  return canAccept
    ? [...lines, "Where a finding with an id is as you mean it to be: opc accept ID --reason TEXT"]
    : lines;
}

export function noticeLines(notices: readonly string[]): string[] {
  return someOf(notices, 10, (notice) => wrap([oneLine(notice, 2 * LINE_LENGTH)], 2));
}

/** As many measures on a line as fit. One that is near its limit stands out. */
export function usageLines(measures: readonly Measure[], width: number, stream?: NodeJS.WriteStream): string[] {
  const separator = " · ";
  const lines: string[][] = [];
  let room = 0;
  for (const measure of measures) {
    const words = measureWords(measure);
    if (words.length > room) {
      lines.push([]);
      room = width;
    }
    room -= words.length + separator.length;
    lines.at(-1)?.push((measure.share ?? 0) >= NEAR_LIMIT ? paint("yellow", words, stream) : words);
  }
  return lines.map((line) => line.join(paint("dim", separator, stream)));
}
