import { parser } from "@lezer/go";
import { converter, node, nodes, oneOrList, type Source, shared } from "./lezer.ts";
import { make, NOTHING, type Node, part, stringLiteral } from "./tree.ts";

interface Field {
  name: string;
  type?: Source;
}

/** The fields of each struct that the file being read declares. */
const structs = new Map<string, Field[]>();

function fieldsOf(type?: Source): Field[] | undefined {
  if (type?.type === "TypeName") return structs.get(type.text);
  if (type?.type === "PointerType") return fieldsOf(type.children.at(-1));
  const declared = type?.type === "StructType" ? type.child("StructBody")?.all("FieldDecl") : undefined;
  return declared?.flatMap((field) =>
    field.all("FieldName").map(({ text }) => ({ name: text, type: field.operands.at(-1) })),
  );
}

function zeroOf({ type }: Field): string {
  if (/^(?:u?int|float)\d*$/.test(type?.text ?? "")) return "0";
  return type?.text === "string" ? '""' : type?.text === "bool" ? "false" : "null";
}

/** Gives a struct all its fields by name and in order, so that a row reads the same however it is written. */
function composite(value: Source, type?: Source): Node {
  const itemType = /^(?:Slice|Array|Map)Type$/.test(type?.type ?? "") ? type?.operands.at(-1) : undefined;
  const elements = value.all("Element").map((element) => {
    const written = element.operands.at(-1);
    const item = written?.type === "LiteralValue" ? composite(written, itemType) : node(written);
    return { key: element.child("Key"), item };
  });
  const pair = (key: Node, item: Node): Node => make("pair", item, "", [key, item]);
  const fields = fieldsOf(type)?.map((field, index) => {
    const given = elements.find(({ key }, at) => (key ? key.text === field.name : at === index));
    return pair(stringLiteral(value, field.name), given?.item ?? make("literal", value, zeroOf(field)));
  });
  const items = elements.map(({ key, item }) => {
    if (!key) return item;
    return pair(key.child("VariableName") ? stringLiteral(key, key.text) : node(key), item);
  });
  return value.as("list", "", fields ?? items);
}

function assignment(source: Source, kind: string): Node {
  const [left = [], right] = source.split("=", ":=");
  if (!right && kind === "=") return shared.update(source);
  const targets = nodes(kind === "=" ? left : left.filter(({ type }) => type === "DefName"));
  return source.as("assign", kind, [oneOrList(source, targets), oneOrList(source, nodes(right))]);
}

function definition(source: Source): Node {
  const parameters = source.all("Parameters")[source.type === "MethodDecl" ? 1 : 0];
  const names = parameters?.all("Parameter").flatMap((parameter) => nodes(parameter.all("DefName")));
  const name = source.child("DefName", "FieldName")?.text;
  return source.as("function", name, [source.as("list", "", names ?? []), node(source.child("Block"))]);
}

const PRECEDENCE = ["||", "&&", "== != < <= > >=", "+ - | ^", "* / % << >> & &^"].map((signs) => signs.split(" "));
const enclosed = new WeakSet<Node>();

/** Infinity for what no operator can split. */
function precedenceOf(expression: Node): number {
  if (expression.kind !== "operator" || expression.text === "[]" || enclosed.has(expression)) return Infinity;
  return expression.parts.length === 1
    ? PRECEDENCE.length
    : PRECEDENCE.findIndex((signs) => signs.includes(expression.text));
}

/** The grammar reads `a != b.c` as `(a != b).c`. This moves each operation down to the operand that it belongs to. */
function regrouped(outer: Node): Node {
  const [left = NOTHING, ...rest] = outer.parts;
  if (precedenceOf(left) >= precedenceOf(outer)) return outer;
  const operand = part(left, -1);
  const inner = regrouped({ ...outer, start: operand.start, parts: [operand, ...rest] });
  return { ...left, end: outer.end, parts: [...left.parts.slice(0, -1), inner] };
}

const convert = converter(parser, {
  "Block ConstDecl SpecList TypeDecl": shared.block,
  "ExprStatement Key": shared.first,
  ParenthesizedExpr(source) {
    const inner = shared.first(source);
    enclosed.add(inner);
    return inner;
  },
  "PackageClause ImportDecl": shared.nothing,
  Arguments: shared.list,
  TypeSpec(source) {
    const fields = fieldsOf(source.child("StructType"));
    if (fields) structs.set(source.operands[0]?.text ?? "", fields);
    return NOTHING;
  },
  TypedLiteral: (source) => composite(source.child("LiteralValue") ?? source, source.operands[0]),
  "FunctionDecl MethodDecl FunctionLiteral": definition,
  VarDecl: (source) => (source.child(":=") ? assignment(source, "declare") : shared.block(source)),
  "VarSpec ConstSpec": (source) => assignment(source, "declare"),
  Assignment: (source) => assignment(source, "="),
  IncDecStatement: shared.update,
  IfStatement(source) {
    const parts = nodes(source.children);
    const condition = source.operands.findIndex(({ type }) => type === "Block") - 1;
    return source.as("block", "", [...parts.slice(0, condition), source.as("if", "", parts.slice(condition))]);
  },
  ForStatement(source) {
    const range = source.child("RangeClause");
    const body = node(source.child("Block"));
    if (!range) return source.as("while", "", [source.operands.length > 1 ? shared.first(source) : NOTHING, body]);
    const head = range.as("list");
    const entries = range.as("call", "", [range.as("name", "range", []), part(head, -1)]);
    return source.as("each", "", [make("list", range, "", head.parts.slice(0, -1)), entries, body]);
  },
  "ReturnStatement GotoStatement": shared.exit,
  GoStatement: shared.operator,
  CallExpr: (source) => regrouped(shared.call(source)),
  SelectorExpr: (source) => regrouped(shared.member(source)),
  IndexExpr: (source) => regrouped(shared.index(source)),
  UnaryExp: (source) => (source.child("DerefOp") ? shared.first(source) : shared.operator(source)),
  BinaryExp: (source) => regrouped(shared.operator(source)),
  "SliceExpr TypeAssertion": (source) => regrouped(source.as("other", source.type)),
  "String Rune": shared.string,
  Number: shared.number,
  VariableName(source) {
    if (source.text === "nil") return shared.null(source);
    return source.text === "true" || source.text === "false" ? shared.word(source) : shared.name(source);
  },
});

export function parse(text: string): Node {
  structs.clear();
  // The grammar does not end a statement after these words, so it is shown other names.
  return convert(
    text,
    text.replace(/\b(?:true|false|nil)\b/g, (word) => word.toUpperCase()),
  );
}
