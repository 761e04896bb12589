import type { Span } from "../../diagnostics/diagnostic.ts";
import type { Expression } from "../../resolve/model.ts";
import { IDENTIFIER } from "../choices/unfinished.ts";
import { type Files, realPath } from "../files.ts";
import { scalarEdits } from "../scalar-edits.ts";
import type { Edit, TextFile } from "../text-file.ts";
import type { Mention } from "./cases.ts";
import { refusal } from "./refusal.ts";
import type { Uses } from "./uses.ts";

export interface FileEdits {
  file: TextFile;
  edits: Edit[];
}

/** The edits of a rename, each once. */
export class Plan {
  readonly #source: Files;
  readonly #old: string;
  readonly #name: string;
  readonly #files = new Map<string, { file: TextFile; edits: Map<number, Edit> }>();

  constructor(files: Files, old: string, name: string) {
    this.#source = files;
    this.#old = old;
    this.#name = name;
  }

  follow(uses: Uses, mentions: Mention[], pathOf: (span: Span) => string): void {
    for (const { span, to } of uses.targets) this.replace(pathOf(span), { span, text: to, offset: 0 });
    for (const mention of mentions) this.replace(mention.span.file, mention);
    for (const [expression, ranges] of uses.reads) {
      for (const { start, end } of ranges) this.#read(pathOf(expression.span), expression, start, end);
    }
  }

  replace(path: string, { span, text, offset }: Mention): void {
    const { file, edits } = this.#at(path);
    const { start, end } = file.extentOf(span);
    const written = file.text.slice(start, end);
    const quote = /^["']/.test(written) ? 1 : 0;
    if (written.slice(quote, written.length - quote) !== text) {
      throw refusal(
        `${path}:${span.line} writes "${text}" with escapes or over several lines. Write it plainly first.`,
      );
    }
    const from = start + quote + offset;
    edits.set(from, { start: from, end: from + this.#old.length, text: this.#name });
  }

  files(): FileEdits[] {
    return Array.from(this.#files.values(), ({ file, edits }) => ({
      file,
      edits: scalarEdits(file, [...edits.values()]),
    }));
  }

  /** What follows `steps` is written anew. */
  #read(path: string, { source, spanAt }: Expression, start: number, end: number): void {
    const from = start + "steps".length;
    const access = source.slice(from, end);
    const quote = /["']/.exec(access)?.[0] ?? "'";
    const dot = access.trimStart().startsWith("?.") ? "?." : "";
    const inBrackets = `${dot}[${quote}${this.#name.replace(new RegExp(`[\\\\${quote}]`, "g"), "\\$&")}${quote}]`;
    const text = IDENTIFIER.test(this.#name) ? `${dot || "."}${this.#name}` : inBrackets;
    const { file, edits } = this.#at(path);
    const extent = file.extentOf(spanAt(from, end - from));
    edits.set(extent.start, { ...extent, text });
  }

  #at(path: string): { file: TextFile; edits: Map<number, Edit> } {
    const key = realPath(path);
    const entry = this.#files.get(key) ?? { file: this.#source.at(path), edits: new Map() };
    this.#files.set(key, entry);
    return entry;
  }
}
