/** JavaScript and TypeScript, with or without JSX. */
import { parser } from "@lezer/javascript";
import { converter, node, nodes, type Rules, type Source, shared } from "./lezer.ts";
import { make, NOTHING, type Node, stringLiteral } from "./tree.ts";

/** `a = 1, b` in a declaration or among parameters. */
function bindings(source: Source): Node[] {
  return source.split(",").flatMap((run) => {
    const [target, value] = nodes(run);
    if (!target) return [];
    return value ? make("assign", { start: target.start, end: value.end }, "declare", [target, value]) : target;
  });
}

function declaration(source: Source): Node {
  const declared = bindings(source).map((binding) =>
    binding.kind === "assign" ? binding : make("assign", binding, "declare", [binding, NOTHING]),
  );
  return source.as("block", "", declared);
}

function definition(source: Source): Node {
  const name = source.child("VariableDefinition", "PropertyDefinition")?.text;
  return source.as("function", name, [node(source.child("ParamList")), node(source.operands.at(-1))]);
}

function property(source: Source): Node {
  if (source.child("Spread")) return source.as("operator", "...", nodes(source.operands.slice(1)));
  const [key = NOTHING, value = key] = nodes(source.children);
  const method = source.child("ParamList") && { ...definition(source), text: "" };
  return source.as("pair", "", [stringKey(key), method ?? (source.child("Equals") ? key : value)]);
}

const stringKey = (key: Node): Node => (key.kind === "name" ? stringLiteral(key, key.text) : key);

const RULES: Rules = {
  "Block ClassBody ExportDeclaration": shared.block,
  "ExpressionStatement ParenthesizedExpression": shared.first,
  "ImportDeclaration TypeAliasDeclaration InterfaceDeclaration": shared.nothing,
  "ArrayExpression ObjectExpression ArrayPattern ObjectPattern ArgList": shared.list,
  "Property PatternProperty": property,
  "FunctionDeclaration MethodDeclaration ArrowFunction": definition,
  FunctionExpression: (source) => ({ ...definition(source), text: "" }),
  ParamList: (source) => source.as("list", "", bindings(source)),
  ClassDeclaration: (source) =>
    source.as("class", source.child("VariableDefinition")?.text, [NOTHING, node(source.child("ClassBody"))]),
  VariableDeclaration: declaration,
  AssignmentExpression: shared.assign,
  "IfStatement ConditionalExpression": shared.if,
  WhileStatement: shared.while,
  ForStatement(source) {
    const [head, body] = source.operands;
    if (head?.type === "ForOfSpec") return source.as("each", "", [...nodes(head.children), node(body)]);
    return source.as("while", "", [node(head), node(body)]);
  },
  TryStatement(source) {
    const handlers = source.as("list", "", nodes(source.all("CatchClause")));
    return source.as("try", "", [node(source.child("Block")), handlers, node(source.child("FinallyClause"))]);
  },
  "CatchClause FinallyClause": shared.last,
  "ReturnStatement ContinueStatement BreakStatement": shared.exit,
  ThrowStatement: shared.throw,
  CallExpression: shared.call,
  NewExpression: (source) => (source.child("ArgList") ? shared.call(source) : shared.first(source)),
  TaggedTemplateExpression: (source) => source.as("call"),
  MemberExpression: (source) => (source.child("[") ? shared.index(source) : shared.member(source)),
  AwaitExpression: shared.operator,
  UnaryExpression: (source) => (/^(\+\+|--)/.test(source.text) ? shared.update(source) : shared.operator(source)),
  BinaryExpression: (source) => (source.child("as", "satisfies") ? shared.first(source) : shared.operator(source)),
  PostfixExpression: (source) => (source.child("LogicOp") ? shared.first(source) : shared.update(source)),
  "String TemplateString JSXAttributeValue": shared.string,
  RegExp: (source) => stringLiteral(source, source.text),
  JSXText: (source) => stringLiteral(source, source.text.replace(/\s+/g, "")),
  Number: shared.number,
  "BooleanLiteral null": shared.word,
  VariableName: (source) => (source.text === "undefined" ? shared.word(source) : shared.name(source)),
};

const withJsx = converter(parser.configure({ dialect: "ts jsx" }), RULES);
const withoutJsx = converter(parser.configure({ dialect: "ts" }), RULES);

/** In a `.ts` file, `<T>value` is a cast. */
export const parse = (text: string, path: string): Node => (/\.[cm]?ts$/.test(path) ? withoutJsx : withJsx)(text);
