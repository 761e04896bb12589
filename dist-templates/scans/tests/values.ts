/** Works out what can be known of an expression without running it. */
import { digest } from "#system/digest.ts";
import { wordsOf } from "../reading/text.ts";
import {
  argumentsOf,
  calledName,
  contentOf,
  isString,
  make,
  NOTHING,
  type Node,
  part,
  pathOf,
  valueFor,
} from "../syntax/tree.ts";

/** The variables and functions of one function, class or file. */
export class Scope {
  readonly values = new Map<string, Node | undefined>();
  readonly functions = new Map<string, Helper[]>();
  readonly outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.outer = outer;
  }

  /** The scope that declares a variable. */
  owner(name: string): Scope | undefined {
    return this.values.has(name) ? this : this.outer?.owner(name);
  }

  helpers(name: string): Helper[] | undefined {
    return this.functions.get(name) ?? this.outer?.helpers(name);
  }

  define(name: string, helper: Helper): void {
    const known = this.functions.get(name) ?? [];
    if (!known.some(({ code }) => code === helper.code)) this.functions.set(name, [...known, helper]);
  }

  /** Gives the names of a pattern their values. Without a value they stand for themselves. */
  bind(target: Node, value?: Node): void {
    if (target.kind === "name") this.values.set(target.text, value);
    else if (target.kind === "assign") this.bind(part(target, 0), value);
    else if (target.kind === "list") {
      for (const [index, item] of target.parts.entries()) {
        const key = item.kind === "pair" ? part(item, 0) : make("literal", item, String(index));
        this.bind(item.kind === "pair" ? part(item, 1) : item, value && select(value, key));
      }
    }
  }
}

export interface Helper {
  code: Node;
  scope: Scope;
}

/** Calls that only build a list, and those that give back what they are called on or with. */
const BUILDS_LIST = /^(?:(?:List|Set|Stream|Arguments)\.of|Arrays\.asList|asList|arguments|(?:pytest\.)?param)$/;
const SAME_VALUE =
  /^(?:iter|into_iter|copied|cloned|clone|to_vec|to_string|to_owned|into|freeze|to_h|to_a|unwrap|stream)$/;

/** The expression with its variables replaced by their values. */
export function resolve(node: Node, scope: Scope): Node {
  if (node.kind === "name") return scope.owner(node.text)?.values.get(node.text) ?? node;
  if (node.parts.length === 0) return node;
  const parts = node.parts.map((child) => resolve(child, scope));
  const [first = NOTHING, second = NOTHING] = parts;
  if (node.kind === "operator") {
    if (node.text === "await") return first;
    if (node.text === "[]") return select(first, second);
    if (node.text === "-" && parts.length === 1 && numberOf(first) !== undefined) {
      return make("literal", node, String(-Number(first.text)));
    }
  }
  if (node.kind === "member" && first.kind === "list") {
    const field = /^\d+$/.test(node.text) ? first.parts[Number(node.text)] : valueFor(first.parts, node.text);
    if (field) return field;
  }
  if (node.kind === "call") {
    if (BUILDS_LIST.test(pathOf(part(node, 0)))) return make("list", node, "", positional(parts.slice(1)));
    if (first.kind === "member" && parts.length === 1 && SAME_VALUE.test(first.text)) return part(first, 0);
    // Ruby reads what `let` defines by a call.
    if (parts.length === 1 && part(node, 0).kind === "name" && first !== part(node, 0)) return first;
  }
  return { ...node, parts };
}

export const positional = (items: Node[]): Node[] => items.filter(({ kind }) => kind !== "pair");

function select(from: Node, key: Node): Node {
  const items = from.kind === "list" && key.kind === "literal" ? from.parts : [];
  const found = items[0]?.kind === "pair" ? valueFor(items, contentOf(key)) : items[Number(key.text)];
  if (found) return found;
  return isString(key) ? make("member", key, contentOf(key), [from]) : make("operator", key, "[]", [from, key]);
}

/** The items that a loop over a resolved expression meets, if they are spelled out. */
export function rowsOf(items: Node): Node[] | undefined {
  const asRow = (item: Node): Node => (item.kind === "pair" ? { ...item, kind: "list" } : item);
  if (items.kind === "list") return items.parts.some(({ text }) => text === "...") ? undefined : items.parts.map(asRow);
  if (items.kind !== "call") return undefined;
  const source = argumentsOf(items)[0] ?? part(part(items, 0), 0);
  const name = calledName(items);
  if (name === "range" && items.parts.length === 2 && source.text === "0") return [];
  if (name === "items" || name === "entries") return rowsOf(source);
  if ((name !== "range" && name !== "enumerate") || source.kind !== "list") return undefined;
  return source.parts.map((item, index) =>
    item.kind === "pair" ? asRow(item) : make("list", item, "", [make("literal", item, String(index)), item]),
  );
}

/** What a loop would go over, if it had not been sliced or filtered first. */
export function filteredFrom(items: Node): Node | undefined {
  if (items.kind === "call" && calledName(items) === "range") {
    const inner = filteredFrom(part(items, 1));
    return inner && { ...items, parts: [part(items, 0), inner] };
  }
  if (items.text === "SliceExpr" || (items.text === "[]" && part(items, 1).kind !== "literal")) return part(items, 0);
  const isFilter =
    items.kind === "call" && /^(?:slice|filter|take|skip|first|drop|select|reject|subList)$/.test(calledName(items));
  return isFilter ? part(part(items, 0), 0) : undefined;
}

export function numberOf(node: Node | undefined): number | undefined {
  const value = node?.kind === "literal" ? Number(node.text) : Number.NaN;
  return Number.isNaN(value) ? undefined : value;
}

const FALSY = new Set(["false", "null", "undefined", "0", '""']);
const ORDER: Record<string, (left: number, right: number) => boolean> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

/** Whether a resolved condition holds, if that is plain from how it is written. */
export function truthOf(node: Node, depth = 0): boolean | undefined {
  if (node.kind === "literal") return !FALSY.has(node.text);
  // A field that a row of a table leaves out.
  if (node.kind === "member" && part(part(node, 0), 0).kind === "pair") return false;
  if (node.kind !== "operator" || depth > 8) return undefined;
  const left = part(node, 0);
  const right = part(node, 1);
  const truths = (): (boolean | undefined)[] => node.parts.map((operand) => truthOf(operand, depth + 1));
  if (node.text === "!") return negate(truths()[0]);
  if (node.text === "&&" || node.text === "||") {
    const decisive = node.text === "||";
    const known = truths();
    if (known.includes(decisive)) return decisive;
    return known.includes(undefined) ? undefined : !decisive;
  }
  if (left.kind !== "literal" || right.kind !== "literal") return undefined;
  if (node.text === "==" || node.text === "!=") return (left.text === right.text) === (node.text === "==");
  return ORDER[node.text]?.(Number(left.text), Number(right.text));
}

export const negate = (truth: boolean | undefined): boolean | undefined => (truth === undefined ? truth : !truth);

export interface Printed {
  /** The same for two expressions that differ only in layout. */
  text: string;
  /** The words of its literals. */
  words: string[];
  /** It runs no code and reads no variable. */
  constant: boolean;
}

/** Values share their parts, so these bounds and the cache keep a long chain of variables cheap. */
const MAX_TEXT = 2000;
const MAX_WORDS = 200;
const printed = new WeakMap<Node, Printed>();

export function print(node: Node): Printed {
  const known = printed.get(node);
  if (known) return known;
  const parts = node.parts.map(print);
  const texts = parts.map(({ text }) => text);
  let text = parts.length === 0 && node.kind !== "list" ? node.text : `${node.text}[${texts.join(",")}]`;
  if (node.kind === "member") text = `${texts[0]}.${node.text}`;
  if (node.kind === "call") text = `${texts[0]}(${texts.slice(1).join(",")})`;
  const words = node.kind === "literal" ? literalWords(node) : parts.flatMap((child) => child.words);
  const isBuilt = node.kind === "list" || node.kind === "pair" || node.kind === "operator";
  const result = {
    text: text.length > MAX_TEXT ? digest(text) : text,
    words: words.slice(0, MAX_WORDS),
    constant: node.kind === "literal" || (isBuilt && parts.every(({ constant }) => constant)),
  };
  printed.set(node, result);
  return result;
}

const literalWords = ({ text }: Node): string[] => (text === "null" || text === "undefined" ? [] : wordsOf(text));
