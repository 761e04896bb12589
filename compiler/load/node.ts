/** YAML values with their positions in the source. Every reader here takes a missing or broken node and gives nothing for it. */
import type { Json } from "#protocol/json.ts";
import type { Located, Span } from "../diagnostics/diagnostic.ts";

interface Placed {
  span: Span;
  /** A mistake in this node has been reported. A mapping keeps its other entries. */
  flawed?: true;
}

export interface ScalarNode extends Placed {
  kind: "scalar";
  value: string | number | boolean | null;
  /** As the author wrote it, so that `run: true` and `tier: 1.10` stay text. */
  text: string;
  /** Where a piece of `text` stands in the file. */
  spanAt(offset: number, length: number): Span;
  /** The text between double quotes, before its escapes are read. */
  escaped?: string;
}

interface ListNode extends Placed {
  kind: "list";
  items: Node[];
  /** Its text, when it is written in brackets. */
  inline?: string;
}

export interface MapNode extends Placed {
  kind: "map";
  entries: Map<string, Entry>;
  /** Its text, when it is written on one line. */
  inline?: string;
}

export interface Entry {
  key: Located<string>;
  value: Node;
}

/** Stands where a value could not be used. */
interface BrokenNode extends Placed {
  kind: "broken";
}

export type Node = ScalarNode | ListNode | MapNode | BrokenNode;

export function isNull(node: Node | undefined): boolean {
  return node?.kind === "scalar" && node.value === null;
}

export function get(node: Node | undefined, key: string): Node | undefined {
  return node?.kind === "map" ? node.entries.get(key)?.value : undefined;
}

export function keySpan(node: Node, key: string): Span {
  return (node.kind === "map" ? node.entries.get(key)?.key.span : undefined) ?? node.span;
}

export function entriesOf(node: Node | undefined): Entry[] {
  return node?.kind === "map" ? [...node.entries.values()] : [];
}

/** A list's items. One value stands for a list of one. */
export function itemsOf(node: Node | undefined): Node[] {
  if (node === undefined || isNull(node)) return [];
  return node.kind === "list" ? node.items : [node];
}

export function scalarOf(node: Node | undefined): ScalarNode | undefined {
  return node?.kind === "scalar" && node.value !== null ? node : undefined;
}

export function textOf(node: Node | undefined): string | undefined {
  return scalarOf(node)?.text;
}

export function locatedOf(node: Node | undefined): Located<string> | undefined {
  const scalar = scalarOf(node);
  return scalar && { value: scalar.text, span: scalar.span };
}

export function locatedListOf(node: Node | undefined): Located<string>[] {
  return itemsOf(node).flatMap((item) => locatedOf(item) ?? []);
}

export function textsOf(node: Node | undefined): string[] {
  return locatedListOf(node).map(({ value }) => value);
}

export function numberOf(node: Node | undefined): number | undefined {
  const value = scalarOf(node)?.value;
  return typeof value === "number" ? value : undefined;
}

export function isTrue(node: Node | undefined): boolean {
  return scalarOf(node)?.value === true;
}

/** The value of a key that the schema holds to an enum. */
export function choiceOf<Choice extends string>(node: Node | undefined): Choice | undefined {
  return textOf(node) as Choice | undefined;
}

/** Whether a mistake has been reported anywhere in the node, leaving out the values of its keys in `except`. */
export function hasFlaw(node: Node, except: readonly string[] = []): boolean {
  if (node.flawed || node.kind === "broken") return true;
  if (node.kind === "list") return node.items.some((item) => hasFlaw(item));
  return entriesOf(node).some(({ key, value }) =>
    except.includes(key.value) ? value.kind === "broken" : hasFlaw(value),
  );
}

export function toJson(node: Node): Json {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(toJson);
  if (node.kind === "broken") return null;
  return Object.fromEntries(entriesOf(node).map(({ key, value }) => [key.value, toJson(value)]));
}

/** Text that stands in a file just as it is, or that stands nowhere and is placed at `span`. */
export function textNode(text: string, span: Span, spanAt: ScalarNode["spanAt"] = () => span): ScalarNode {
  return { kind: "scalar", value: text, text, span, spanAt };
}

/** The node of a value that no file holds, placed at `span`. */
export function fromJson(value: Json, span: Span): Node {
  if (Array.isArray(value)) return { kind: "list", span, items: value.map((item) => fromJson(item, span)) };
  if (value === null || typeof value !== "object") return { ...textNode(String(value ?? ""), span), value };
  const entries = Object.entries(value).map(([key, member]): [string, Entry] => [
    key,
    { key: { value: key, span }, value: fromJson(member, span) },
  ]);
  return { kind: "map", span, entries: new Map(entries) };
}
