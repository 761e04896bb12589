/** One syntax tree for every language, with only the distinctions that the scans need. */

/** What `text` and `parts` hold is given for each kind. */
export type Kind =
  | "name" // text
  | "literal" // text: a number, true, false, null, or a string in double quotes
  | "member" // text: the member's name. [object]
  | "call" // [callee, ...arguments]
  | "operator" // text, spelled as in JavaScript where it has one. [...operands]
  | "list" // [...items]; a map or a struct is a list of pairs
  | "pair" // [key, value]; also a keyword argument
  | "function" // text: its name, if any. [list of parameters, body]
  | "class" // text: its name; also a module. [list of bases, body]
  | "block" // [...statements]
  | "assign" // text: "declare", "=" or "update". [target, value]; also a parameter with a default
  | "if" // [condition, then, else]
  | "each" // [target, items, body]
  | "while" // [condition, body]
  | "try" // [body, list of handlers, finally]
  | "exit" // text: "return", "continue" or "break". [value]
  | "throw" // [value]
  | "other"; // text: the grammar's name for it. [...children]

export interface Span {
  start: number;
  end: number;
}

export interface Node extends Span {
  kind: Kind;
  text: string;
  parts: Node[];
  /** Decorators, annotations and attributes, each as a name, a member or a call. */
  annotations?: Node[];
}

export function make(kind: Kind, { start, end }: Span, text = "", parts: Node[] = []): Node {
  return { kind, text, parts, start, end };
}

/** Stands for a part that the source leaves out. */
export const NOTHING = make("block", { start: 0, end: 0 });

export const part = (node: Node, index: number): Node => node.parts.at(index) ?? NOTHING;
export const argumentsOf = (node: Node): Node[] => (node.kind === "call" ? node.parts.slice(1) : []);
export const stringLiteral = (span: Span, content: string): Node => make("literal", span, `"${content}"`);
export const isString = (node: Node): boolean => node.kind === "literal" && node.text.startsWith('"');

/** A string without its quotes, or a name. */
export const contentOf = (node: Node): string => (isString(node) ? node.text.slice(1, -1) : node.text);

/** The names along a chain of members and calls: `a.b(1).c` gives "a.b.c". */
export function pathOf(node: Node): string {
  if (node.kind === "name") return node.text;
  if (node.kind === "member") return `${pathOf(part(node, 0))}.${node.text}`;
  return node.kind === "call" ? pathOf(part(node, 0)) : "";
}

/** The name of the function or method that a call calls. */
export const calledName = (node: Node): string => (node.kind === "call" ? part(node, 0) : node).text;

/** The value for a key among pairs. */
export function valueFor(items: Node[], key: string): Node | undefined {
  return items.find((item) => item.kind === "pair" && contentOf(part(item, 0)) === key)?.parts[1];
}

export function someNode(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || node.parts.some((child) => someNode(child, test));
}
