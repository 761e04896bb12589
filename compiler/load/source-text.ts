import { LineCounter } from "yaml";
import type { Span } from "../diagnostics/diagnostic.ts";
import { parse } from "./parse.ts";

/** A file's text, which turns offsets into lines and columns. */
export class SourceText {
  readonly file: string;
  readonly text: string;
  readonly parse: typeof parse;
  readonly #lines = new LineCounter();

  constructor(file: string, text: string, parser = parse) {
    this.parse = parser;
    this.file = file;
    this.text = text;
    this.#lines.addNewLine(0);
    for (const { index } of text.matchAll(/\n/g)) this.#lines.addNewLine(index + 1);
  }

  span(offset: number, length: number): Span {
    const { line, col: column } = this.#lines.linePos(offset);
    return { file: this.file, line, column, length };
  }
}

/** Where the line that holds `offset` starts and ends, without its line break. */
export function lineAround(text: string, offset: number): { start: number; end: number } {
  const end = text.indexOf("\n", offset);
  return { start: offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1, end: end === -1 ? text.length : end };
}
