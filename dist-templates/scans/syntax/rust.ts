import { parser } from "@lezer/rust";
import { converter, node, nodes, operandsAmong, type Source, shared } from "./lezer.ts";
import { make, NOTHING, type Node, stringLiteral } from "./tree.ts";

/** The grammar reads a macro's arguments as loose tokens, so these are shown to it as calls and arrays. */
const CALL_LIKE = /\b((?:debug_|prop_)?assert(?:_eq|_ne)?)!(?=\()|\bvec!(?=\[)/g;

/** Loose tokens, as the items between their commas. */
function tokens(source: Source): Node {
  const items = source.split(",").flatMap((run) => {
    const parts = nodes(run).filter(({ text }) => text !== "vec");
    return parts.length > 1 ? source.as("other", "tokens", parts) : parts;
  });
  return source.as("list", "", items);
}

function macro(source: Source): Node {
  const [name, ...rest] = source.operands;
  const path = name?.text.split("::") ?? [];
  // rstest names a row as in `case::empty`.
  const called = `${path[0] === "case" ? path[0] : path.at(-1)}${source.type === "MetaItem" ? "" : "!"}`;
  const given = node(rest.at(-1));
  return source.as("call", "", [source.as("name", called, []), ...(given.kind === "list" ? given.parts : nodes(rest))]);
}

const attributed = (source: Source): Node => ({ ...shared.last(source), annotations: nodes(source.all("Attribute")) });

const convert = converter(parser, {
  "Block DeclarationList": shared.block,
  "ParenthesizedExpression Attribute Parameter TryExpression TypeCastExpression GenericFunction": shared.first,
  "ReferenceExpression MutPattern RefPattern ReferencePattern AsyncBlock UnsafeBlock": shared.last,
  "UseDeclaration StructItem EnumItem MacroDefinition SelfParameter": shared.nothing,
  "AttributeItem ExpressionStatement": attributed,
  InnerAttribute: (source) => ({ ...source.as("other", "attribute", []), annotations: nodes(source.children) }),
  "ArrayExpression TupleExpression ArgList FieldInitializerList": shared.list,
  TuplePattern: (source) => (source.child("TypeIdentifier") ? source.as("other", "pattern") : shared.list(source)),
  StructExpression: shared.last,
  FieldInitializer: (source) =>
    source.as("pair", "", [stringLiteral(source, source.operands[0]?.text ?? ""), shared.last(source)]),
  ParamList: (source) => source.as("list", "", nodes(source.all("Parameter"))),
  "FunctionItem ClosureExpression": (source) =>
    source.as("function", source.child("BoundIdentifier")?.text, [
      node(source.child("ParamList")),
      shared.last(source),
    ]),
  "ModItem ImplItem": (source) =>
    source.as("class", source.child("BoundIdentifier")?.text, [NOTHING, node(source.child("DeclarationList"))]),
  "LetDeclaration ConstItem StaticItem"(source) {
    const [left = [], right = [], otherwise] = source.split("=", "else");
    const declared = source.as("assign", "declare", [node(operandsAmong(left)[0]), node(operandsAmong(right)[0])]);
    return otherwise ? source.as("if", "", [declared, NOTHING, ...nodes(otherwise)]) : declared;
  },
  AssignmentExpression: shared.assign,
  IfExpression: shared.if,
  WhileExpression: shared.while,
  LoopExpression: (source) => source.as("while", "", [NOTHING, shared.last(source)]),
  ForExpression: (source) => source.as("each", "", nodes(source.children).slice(-3)),
  "ReturnExpression ContinueExpression BreakExpression": shared.exit,
  CallExpression: shared.call,
  "MacroInvocation MetaItem": macro,
  "ParenthesizedTokens BracketedTokens BracedTokens": tokens,
  FieldExpression: shared.member,
  ScopedIdentifier(source) {
    const [first = "", ...names] = source.text.split("::");
    return names.reduce((object, name) => make("member", source, name, [object]), source.as("name", first, []));
  },
  IndexExpression: shared.index,
  "UnaryExpression BinaryExpression AwaitExpression": shared.operator,
  "String RawString Char": shared.string,
  "Integer Float": shared.number,
  Boolean: shared.word,
  Identifier: (source) => (source.text === "None" ? shared.null(source) : shared.name(source)),
});

export function parse(text: string): Node {
  return convert(
    text,
    text.replace(CALL_LIKE, (_, name) => (name ? `${name}_` : "    ")),
  );
}
