/**
 * Edits to JSON text that touch nothing but the member concerned. jsonc-parser's own `modify` reformats the lines
 * around an edit, after which no removal could give back the original bytes.
 */
import { createScanner, type Node, parseTree } from "jsonc-parser";
import type { Json } from "#protocol/json.ts";

export type JsonPath = (string | number)[];

const endOf = (node: Node): number => node.offset + node.length;

export class JsonText {
  text: string;
  readonly #eol: string;
  readonly #indent: string;
  #parsed?: { text: string; tree: Node | undefined };

  /** `text` must parse, comments and trailing commas allowed. `indent` serves where it shows none. */
  constructor(text: string, indent = "  ") {
    this.text = text;
    this.#eol = text.includes("\r\n") ? "\r\n" : "\n";
    this.#indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? indent;
  }

  /** Of two equal keys it finds the last, as the hosts do. */
  find(path: JsonPath): Node | undefined {
    const { text } = this;
    if (this.#parsed?.text !== text) this.#parsed = { text, tree: parseTree(text, [], { allowTrailingComma: true }) };
    let node = this.#parsed.tree;
    for (const key of path) {
      const members = node?.children ?? [];
      if (typeof key === "number") node = members[key];
      else node = members.findLast((member) => member.children?.[0]?.value === key)?.children?.[1];
    }
    return node;
  }

  source(path: JsonPath): string {
    const node = this.#node(path);
    return this.text.slice(node.offset, endOf(node));
  }

  size(path: JsonPath): number {
    return this.find(path)?.children?.length ?? 0;
  }

  /** Adds a last member to the object (with `key`) or the list at `path`, laid out like the one before it. */
  append(path: JsonPath, value: Json, key?: string): void {
    const container = this.#node(path);
    const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
    const last = container.children?.at(-1);
    if (last) {
      const member = this.#startsLine(last)
        ? this.#eol + this.#margin(last) + label + this.#print(value, this.#margin(last))
        : ` ${label}${JSON.stringify(value)}`;
      this.#splice(endOf(last), endOf(last), `,${member}`);
      return;
    }
    const margin = this.#margin(container);
    const inner = margin + this.#indent;
    const afterComments = container.offset + this.source(path).slice(0, -1).trimEnd().length;
    const member = this.#eol + inner + label + this.#print(value, inner);
    this.#splice(afterComments, endOf(container) - 1, member + this.#eol + margin);
  }

  replace(path: JsonPath, value: Json): void {
    const node = this.#node(path);
    this.replaceSource(path, this.#startsLine(node) ? this.#print(value, this.#margin(node)) : JSON.stringify(value));
  }

  replaceSource(path: JsonPath, source: string): void {
    const node = this.#node(path);
    this.#splice(node.offset, endOf(node), source);
  }

  /** Takes out a member that has a neighbour. This undoes `append` byte for byte. */
  remove(path: JsonPath): void {
    const value = this.#node(path);
    const member = value.parent?.type === "property" ? value.parent : value;
    const members = member.parent?.children ?? [];
    const before = members[members.indexOf(member) - 1];
    const after = members[members.indexOf(member) + 1];
    if (before) {
      const kept = this.#commentsBetween(endOf(before), member.offset);
      this.#splice(endOf(before), endOf(member), kept);
    } else if (after) {
      this.#splice(member.offset, after.offset, this.#commentsBetween(endOf(member), after.offset));
    }
  }

  /** What separates two members, less the comma; nothing unless it holds a comment. */
  #commentsBetween(start: number, end: number): string {
    const gap = this.text.slice(start, end);
    if (gap.trim() === ",") return "";
    const scanner = createScanner(gap, true);
    scanner.scan();
    return gap.slice(0, scanner.getTokenOffset()) + gap.slice(scanner.getPosition());
  }

  #node(path: JsonPath): Node {
    const node = this.find(path);
    if (!node) throw new Error(`There is no JSON value at /${path.join("/")}.`);
    return node;
  }

  #lineUpTo(node: Node): string {
    return this.text.slice(this.text.lastIndexOf("\n", node.offset) + 1, node.offset);
  }

  #startsLine(node: Node): boolean {
    return this.#lineUpTo(node).trim() === "";
  }

  #margin(node: Node): string {
    return /^[ \t]*/.exec(this.#lineUpTo(node))?.[0] ?? "";
  }

  #print(value: Json, margin: string): string {
    return JSON.stringify(value, null, this.#indent).replaceAll("\n", this.#eol + margin);
  }

  #splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}
