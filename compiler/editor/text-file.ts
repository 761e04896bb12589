import { pathToFileURL } from "node:url";
import type { Position, Range, TextEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "../diagnostics/diagnostic.ts";

/** Offsets in a `TextFile`'s text. */
export interface Extent {
  start: number;
  end: number;
}

export interface Edit extends Extent {
  text: string;
}

/** A file's text as the compiler reads it, with LF and no byte order mark, and the way back to an editor's positions. */
export class TextFile {
  readonly path: string;
  readonly uri: string;
  readonly text: string;
  /** Present while an editor holds the file. */
  readonly version: number | undefined;
  readonly #lines: TextDocument;
  readonly #lineEnd: string;
  /** An editor that keeps the byte order mark counts it in the first line. */
  readonly #mark: number;

  constructor(path: string, written: string, open?: { uri: string; version: number }) {
    this.path = path;
    this.uri = open?.uri ?? pathToFileURL(path).href;
    this.version = open?.version;
    this.#mark = written.startsWith("\uFEFF") ? 1 : 0;
    this.#lineEnd = /\r\n?/.exec(written)?.[0] ?? "\n";
    this.text = written.slice(this.#mark).replace(/\r\n?/g, "\n");
    this.#lines = TextDocument.create(this.uri, "yaml", 0, this.text);
  }

  offsetAt({ line, character }: Position): number {
    return this.#lines.offsetAt({ line, character: line === 0 ? Math.max(0, character - this.#mark) : character });
  }

  extentOf({ line, column, length }: Span): Extent {
    const start = this.#lines.offsetAt({ line: line - 1, character: column - 1 });
    return { start, end: start + length };
  }

  rangeOf({ start, end }: Extent): Range {
    return { start: this.#positionAt(start), end: this.#positionAt(end) };
  }

  textEdit(edit: Edit): TextEdit {
    return { range: this.rangeOf(edit), newText: edit.text.replaceAll("\n", this.#lineEnd) };
  }

  #positionAt(offset: number): Position {
    const { line, character } = this.#lines.positionAt(offset);
    return { line, character: line === 0 ? character + this.#mark : character };
  }
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const ordered = edits.toSorted((one, other) => one.start - other.start);
  const pieces = ordered.map((edit, index) => text.slice(ordered[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + text.slice(ordered.at(-1)?.end ?? 0);
}

/** The text with spaces in the place of a part, so that the rest stays where it is. */
export function blanked(text: string, { start, end }: Extent): string {
  return text.slice(0, start) + text.slice(start, end).replace(/[^\n]/g, " ") + text.slice(end);
}

/** Its end counts, since that is where a cursor stands after typing it. */
export function holds({ start, end }: Extent, offset: number): boolean {
  return start <= offset && offset <= end;
}
