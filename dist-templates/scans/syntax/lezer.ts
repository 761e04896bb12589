/** Turns the tree of a Lezer grammar into ours, by a table of rules. */
import type { Parser, TreeCursor } from "@lezer/common";
import { type Kind, make, NOTHING, type Node, type Span, stringLiteral } from "./tree.ts";

/** How to convert each type of node. A key may hold several types, with spaces between. */
export type Rules = Record<string, Rule>;
type Rule = (source: Source) => Node;

interface Grammar {
  text: string;
  rules: Map<string, Rule>;
}

const COMMENT = /Comment$/;
/** Keywords, punctuation, operators and type annotations. */
const NO_OPERAND = /^(?!null$|this$|self$|super$|_$)[^A-Z]|Op$|^(?:Equals|Arrow|At)$|^Type(?:Annotation|Def|Arg|Param)/;
const SPELLINGS: Record<string, string> = {
  "===": "==",
  "!==": "!=",
  is: "==",
  "is not": "!=",
  and: "&&",
  or: "||",
  not: "!",
};

/** A node of the grammar's own tree. */
export class Source implements Span {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly children: Source[] = [];
  readonly #grammar: Grammar;

  constructor(cursor: TreeCursor, grammar: Grammar) {
    this.type = cursor.name;
    this.start = cursor.from;
    this.end = cursor.to;
    this.#grammar = grammar;
    if (!cursor.firstChild()) return;
    do {
      if (!COMMENT.test(cursor.name)) this.children.push(new Source(cursor, grammar));
    } while (cursor.nextSibling());
    cursor.parent();
  }

  get text(): string {
    return this.#grammar.text.slice(this.start, this.end);
  }

  get operands(): Source[] {
    return operandsAmong(this.children);
  }

  child(...types: string[]): Source | undefined {
    return this.children.find(({ type }) => types.includes(type));
  }

  all(...types: string[]): Source[] {
    return this.children.filter(({ type }) => types.includes(type));
  }

  /** The children, in runs between those of the given types. */
  split(...types: string[]): Source[][] {
    const runs: Source[][] = [[]];
    for (const child of this.children) {
      if (types.includes(child.type)) runs.push([]);
      else runs.at(-1)?.push(child);
    }
    return runs;
  }

  /** A node in this one's place, by default with its operands as parts. */
  as(kind: Kind, text = "", parts: Node[] = nodes(this.children)): Node {
    return make(kind, this, text, parts);
  }

  convert(): Node {
    const rule = this.#grammar.rules.get(this.type);
    if (rule) return rule(this);
    return this.children.length === 0 ? this.as("name", this.text) : this.as("other", this.type);
  }
}

export const operandsAmong = (sources: Source[]): Source[] => sources.filter(({ type }) => !NO_OPERAND.test(type));
export const node = (source?: Source): Node => source?.convert() ?? NOTHING;
export const nodes = (sources: Source[] = []): Node[] => operandsAmong(sources).map(node);

/** One node as it is, and several as a list. */
export function oneOrList(span: Span, items: Node[]): Node {
  return items.length > 1 ? make("list", span, "", items) : (items[0] ?? NOTHING);
}

/** Rules that most grammars need. */
export const shared = {
  block: (source) => source.as("block"),
  list: (source) => source.as("list"),
  if: (source) => source.as("if"),
  while: (source) => source.as("while"),
  throw: (source) => source.as("throw"),
  name: (source) => source.as("name", source.text, []),
  nothing: () => NOTHING,
  first: (source) => node(source.operands[0]),
  last: (source) => node(source.operands.at(-1)),
  exit: (source) => source.as("exit", source.children[0]?.text),
  null: (source) => source.as("literal", "null", []),
  word: (source) => source.as("literal", source.text.toLowerCase(), []),
  index: (source) => source.as("operator", "[]"),
  update: (source) => source.as("assign", "update"),
  number(source) {
    const value = Number(source.text.replaceAll("_", "").replace(/(?<!^0x.*)(?:[iuf]\d+|[iu]size|[lfdn])$/i, ""));
    return source.as("literal", Number.isNaN(value) ? source.text : String(value), []);
  },
  string(source) {
    const content = source.text.replace(/^\w*#*("""|'''|["'`])([\s\S]*)\1#*$/, "$2");
    return stringLiteral(source, content.replace(/\\(?=["'])|\r/g, ""));
  },
  member(source) {
    const [object, ...rest] = source.operands;
    return source.as("member", rest.at(-1)?.text, [node(object)]);
  },
  call(source) {
    const [callee, ...rest] = source.operands;
    return source.as("call", "", [node(callee), ...node(rest.at(-1)).parts]);
  },
  operator(source) {
    const signs = source.children.filter(({ type }) => NO_OPERAND.test(type));
    const sign = signs.map(({ text }) => text).join(" ");
    return source.as("operator", SPELLINGS[sign] ?? sign);
  },
  assign: (source) => source.as("assign", source.children.some(({ text }) => text === "=") ? "=" : "update"),
} satisfies Rules;

/** `parsed` is what the grammar is shown in the place of `text`, and has the same length. */
export function converter(parser: Parser, table: Rules): (text: string, parsed?: string) => Node {
  const rules = new Map(Object.entries(table).flatMap(([types, rule]) => types.split(" ").map((type) => [type, rule])));
  return (text, parsed = text) => new Source(parser.parse(parsed).cursor(), { text, rules }).as("block");
}
