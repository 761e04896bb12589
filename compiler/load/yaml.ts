/** YAML text to positioned values, with anchors and merge keys applied. */
import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import { MAX_NESTING, MAX_SOURCE_BYTES } from "#protocol/limits.ts";
import {
  aliasBomb,
  duplicateKey,
  nestedTooDeeply,
  noBreakSpace,
  yamlComment,
  yamlSyntax,
} from "../diagnostics/catalogue/yaml.ts";
import type { Diagnostic, Report, Span } from "../diagnostics/diagnostic.ts";
import { type Entry, entriesOf, itemsOf, type MapNode, type Node, type ScalarNode, textNode } from "./node.ts";
import { placer } from "./scalar-places.ts";
import { lineAround, type SourceText } from "./source-text.ts";
import { explain, ODD_SPACE } from "./traps.ts";

/** Each YAML error that is explained costs one more parse, so a large file gets fewer. */
const REPARSE_BYTES = 256 * 1024;
const MAX_REPARSES = 30;
/** The size that one value counts for, beside its text, in the limit on what aliases expand to. */
const NODE_WEIGHT = 8;
const PROSE_KEYS = ["prompt", "ask", "message", "instructions", "guidance"];
const NOTE_KEYS = ["description", "title", "reason", "phase", "summary", "task"];

/** Reads `text`, which is the source's text or its start. Undefined when it cannot be read at all. */
export function readYaml(source: SourceText, report: Report, text = source.text): Node | undefined {
  const blanked = new Set<number>();
  for (let readable = text; ; ) {
    const { document, parseError } = source.parse(readable);
    if (!parseError) {
      if (!document?.contents) return { ...textNode("", source.span(0, 0)), value: null };
      const reader = new Reader(source, readable, blanked, report);
      const root = reader.read(document.contents);
      return reader.refused ? undefined : root;
    }
    const { diagnostic, value } = explain(source, readable, parseError);
    // An error inside a blanked value repeats the one that was reported.
    if (value && blanked.has(value.start)) return undefined;
    report(diagnostic);
    if (!value || blanked.size >= Math.min(MAX_REPARSES, REPARSE_BYTES / text.length)) return undefined;
    blanked.add(value.start);
    readable = readable.slice(0, value.start) + "_".repeat(value.end - value.start) + readable.slice(value.end);
  }
}

interface Size {
  weight: number;
  depth: number;
}

class Reader {
  refused = false;
  readonly #source: SourceText;
  readonly #text: string;
  readonly #blanked: Set<number>;
  readonly #report: Report;
  /** An alias shares its anchor's node, so its expanded size is counted without expanding it. */
  readonly #anchors = new Map<string, Node>();
  readonly #sizes = new Map<Node, Size>();
  #aliased = 0;

  constructor(source: SourceText, text: string, blanked: Set<number>, report: Report) {
    this.#source = source;
    this.#text = text;
    this.#blanked = blanked;
    this.#report = report;
  }

  read(parsed: ParsedNode): Node {
    const [start, end] = parsed.range;
    const span = this.#source.span(start, end - start);
    if (this.refused || (isScalar(parsed) && this.#blanked.has(start))) return { kind: "broken", span };
    if (isAlias(parsed)) return this.#alias(parsed.source, span);
    if (parsed.anchor) this.#anchors.delete(parsed.anchor);

    const written = isScalar(parsed) ? "" : this.#text.slice(start, end).trimEnd();
    const inline = written.includes("\n") ? undefined : written;
    let node: Node;
    if (isMap(parsed)) node = { ...this.#map(parsed, span), inline };
    else if (isSeq(parsed)) {
      const items = parsed.items.map((item) => this.read(item));
      node = { kind: "list", span, items, inline: parsed.flow ? inline : undefined };
    } else node = this.#scalar(parsed, span);
    if (parsed.anchor) this.#anchors.set(parsed.anchor, node);
    return node;
  }

  #scalar(parsed: Scalar.Parsed, span: Span): ScalarNode {
    const { value, source: text, type, range } = parsed;
    // JSON has no infinity and no long whole numbers, so those stay text.
    const exact = typeof value === "number" ? Math.abs(value) <= Number.MAX_SAFE_INTEGER : typeof value === "boolean";
    return {
      ...textNode(text, span, placer(this.#source, parsed, text)),
      value: exact || value === null ? (value as ScalarNode["value"]) : text,
      escaped: type === "QUOTE_DOUBLE" ? this.#text.slice(range[0] + 1, range[1] - 1) : undefined,
    };
  }

  #map(parsed: YAMLMap.Parsed, span: Span): MapNode {
    const map: MapNode = { kind: "map", span, entries: new Map() };
    const merged: Entry[] = [];
    const flaw = (diagnostic?: Diagnostic): void => {
      map.flawed = true;
      if (diagnostic) this.#report(diagnostic);
    };
    for (const pair of parsed.items) {
      const name = this.read(pair.key);
      const value = pair.value ? this.read(pair.value) : { ...textNode("", name.span), value: null };
      if (name.kind === "broken") flaw();
      else if (name.kind !== "scalar") {
        const hint = "To insert a value, write ${{ }} with its dollar sign. For text, put it in quotes.";
        flaw(yamlSyntax(name.span, { problem: "A key here is itself a list or a mapping", hint }));
      } else if (name.text.startsWith("\u00a0")) flaw(yamlSyntax(name.spanAt(0, 1), ODD_SPACE));
      else if (name.text === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN") {
        for (const item of itemsOf(value)) {
          const params = { problem: "Only mappings can be merged", hint: "Give `<<` an alias of a mapping." };
          if (item.kind !== "map") flaw(item.kind === "broken" ? undefined : yamlSyntax(name.span, params));
          for (const entry of entriesOf(item)) merged.push(entry);
        }
      } else {
        const first = map.entries.get(name.text);
        if (first) flaw(duplicateKey(name.span, { key: name.text, line: first.key.span.line }));
        else map.entries.set(name.text, { key: { value: name.text, span: name.span }, value });
        if (!isScalar(pair.value) || pair.value.type !== "PLAIN") continue;
        this.#warnOfComment(name.text, pair.value);
        if (value.kind === "scalar") this.#warnOfOddSpace(name.text, value);
      }
    }
    for (const entry of merged) if (!map.entries.has(entry.key.value)) map.entries.set(entry.key.value, entry);
    return map;
  }

  /** `#12` after text is unlikely to be meant as a comment. In a prompt, so is a `#` after a single space. */
  #warnOfComment(key: string, { range: [start, end], value }: Scalar.Parsed): void {
    if (typeof value !== "string" || !this.#text.startsWith(" #", end)) return;
    const rest = this.#text.slice(end, lineAround(this.#text, end).end).trimEnd();
    const cutsProse = PROSE_KEYS.includes(key) && !value.endsWith("}}");
    if (!cutsProse && !(/^ #[^\s#]/.test(rest) && value.includes(" "))) return;
    const written = this.#text.slice(start, end) + rest;
    this.#report(yamlComment(this.#source.span(end + 1, rest.length - 1), { key, written }));
  }

  /** A no-break space is harmless in prose, but a shell does not split words at it. */
  #warnOfOddSpace(key: string, { text, spanAt }: ScalarNode): void {
    const at = text.indexOf("\u00a0");
    if (at !== -1 && ![...PROSE_KEYS, ...NOTE_KEYS].includes(key)) this.#report(noBreakSpace(spanAt(at, 1), {}));
  }

  #alias(name: string, span: Span): Node {
    const node = this.#anchors.get(name);
    if (!node) {
      const hint = "An alias cannot stand inside its own anchor.";
      return this.#refuse(yamlSyntax(span, { problem: `*${name} holds itself`, hint }));
    }
    const { weight, depth } = this.#sizeOf(node);
    this.#aliased += weight;
    if (this.#aliased > MAX_SOURCE_BYTES) return this.#refuse(aliasBomb(span, {}));
    return depth > MAX_NESTING ? this.#refuse(nestedTooDeeply(span, { limit: MAX_NESTING })) : node;
  }

  #sizeOf(node: Node): Size {
    const known = this.#sizes.get(node);
    if (known) return known;
    const size = { weight: NODE_WEIGHT + (node.kind === "scalar" ? node.text.length : 0), depth: 1 };
    for (const { key } of entriesOf(node)) size.weight += key.value.length;
    for (const child of node.kind === "list" ? node.items : entriesOf(node).map(({ value }) => value)) {
      const { weight, depth } = this.#sizeOf(child);
      size.weight += weight;
      size.depth = Math.max(size.depth, depth + 1);
    }
    this.#sizes.set(node, size);
    return size;
  }

  #refuse(diagnostic: Diagnostic): Node {
    this.refused = true;
    this.#report(diagnostic);
    return { kind: "broken", span: diagnostic };
  }
}
