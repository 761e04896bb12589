import { parser } from "@lezer/python";
import { converter, node, nodes, oneOrList, type Source, shared } from "./lezer.ts";
import { contentOf, make, NOTHING, type Node, stringLiteral } from "./tree.ts";

/** Items between commas, of which those with `sign` in them are joined by `join`. */
function items(source: Source, sign: string, join: (left: Node, right: Node) => Node): Node {
  const found = source.split(",").flatMap((run) => {
    const parts = nodes(run);
    const [left, right] = parts;
    if (left && right && run.some(({ type }) => type === sign)) return join(left, right);
    return parts.length > 1 ? source.as("other", "comprehension", parts) : parts;
  });
  return source.as("list", "", found);
}

const pair = (key: Node, value: Node): Node => make("pair", key, "", [key, value]);

/** The clauses of a compound statement: each with its keyword, what follows that, and its body. */
function clauses(source: Source): { keyword: string; head: Node[]; body: Node }[] {
  const heads = source.split("Body");
  return source.all("Body").map((body, index) => {
    const head = heads[index] ?? [];
    return { keyword: head[0]?.type ?? "", head: nodes(head), body: node(body) };
  });
}

const convert = converter(parser, {
  "Body StatementGroup": shared.block,
  "ExpressionStatement ParenthesizedExpression": shared.first,
  "ImportStatement PassStatement": shared.nothing,
  "ArrayExpression TupleExpression SetExpression": shared.list,
  DictionaryExpression: (source) => items(source, ":", pair),
  ArgList: (source) => items(source, "AssignOp", (key, value) => pair(stringLiteral(key, key.text), value)),
  ParamList: (source) => items(source, "AssignOp", (name, value) => make("assign", name, "declare", [name, value])),
  FunctionDefinition: (source) =>
    source.as("function", source.child("VariableName")?.text, nodes(source.all("ParamList", "Body"))),
  LambdaExpression: (source) =>
    source.as("function", "", [node(source.child("ParamList")), node(source.operands.at(-1))]),
  ClassDefinition: (source) =>
    source.as("class", source.child("VariableName")?.text, [node(source.child("ArgList")), node(source.child("Body"))]),
  DecoratedStatement: (source) => ({ ...shared.last(source), annotations: nodes(source.all("Decorator")) }),
  Decorator(source) {
    const path = source.all("VariableName").map(({ text }) => text);
    const name = source.as("name", path.join("."), []);
    return source.as("call", "", [name, ...node(source.child("ArgList")).parts]);
  },
  AssignStatement(source) {
    const sides = source.split("AssignOp").map((run) => oneOrList(source, nodes(run)));
    return source.as("assign", "=", [sides[0] ?? NOTHING, sides.slice(1).at(-1) ?? NOTHING]);
  },
  UpdateStatement: shared.update,
  AssertStatement: (source) => source.as("call", "", [source.as("name", "assert", []), shared.first(source)]),
  IfStatement: (source) =>
    clauses(source).reduceRight(
      (otherwise, { head: [condition], body }) =>
        condition ? source.as("if", "", [condition, body, otherwise]) : body,
      NOTHING,
    ),
  ConditionalExpression(source) {
    const [then, condition, otherwise] = source.operands;
    return source.as("if", "", [node(condition), node(then), node(otherwise)]);
  },
  WhileStatement: shared.while,
  ForStatement(source) {
    const [target, rest = []] = source.split("in");
    const iterated = nodes(rest.filter(({ type }) => type !== "Body"));
    const [body, otherwise] = source.all("Body");
    const loop = source.as("each", "", [oneOrList(source, nodes(target)), oneOrList(source, iterated), node(body)]);
    return source.as("block", "", [loop, node(otherwise)]);
  },
  TryStatement(source) {
    const all = clauses(source);
    const bodies = (...keywords: string[]): Node[] =>
      all.filter(({ keyword }) => keywords.includes(keyword)).map(({ body }) => body);
    const handlers = source.as("list", "", bodies("except"));
    return source.as("try", "", [...bodies("try"), handlers, source.as("block", "", bodies("else", "finally"))]);
  },
  // As `manager(..., body)`, which is how other languages write it.
  WithStatement(source) {
    const managers = source.split(",").flatMap((run) => nodes(run).slice(0, 1));
    return managers.reduceRight(
      (body, manager) => {
        const call = manager.kind === "call" ? manager.parts : [manager];
        return make("call", manager, "", [...call, source.as("function", "", [NOTHING, body])]);
      },
      node(source.child("Body")),
    );
  },
  "ReturnStatement ContinueStatement BreakStatement": shared.exit,
  RaiseStatement: shared.throw,
  CallExpression: shared.call,
  MemberExpression: (source) => (source.child("PropertyName") ? shared.member(source) : shared.index(source)),
  Subscript: (source) =>
    source.text.includes(":") && !source.child("String")
      ? source.as("other", "slice")
      : oneOrList(source, nodes(source.children)),
  "AwaitExpression UnaryExpression BinaryExpression": shared.operator,
  "String FormatString": shared.string,
  ContinuedString: (source) => stringLiteral(source, nodes(source.children).map(contentOf).join("")),
  Number: shared.number,
  Boolean: shared.word,
  None: shared.null,
});

/** The grammar knows neither a bare `yield` nor `with a as (b, c)`, so it is shown a name in their place. */
const UNKNOWN_FORMS = /\byield(?=[ \t]*(?:#|\r?$))|\((?<=\bas \()[\w, ]*\)/gm;

/** It also loses track of indentation after `with (a, b):`, so it is shown that on one line and without the brackets. */
const BRACKETED_WITH =
  /^(([ \t]*)(?:async )?with )\(((?:[^()\n]|\([^()\n]*\))*|[ \t]*(?:#.*)?\r?\n(?:\2[ \t].*\r?\n){1,100}\2)\):/gm;
const spaces = ({ length }: string): string => " ".repeat(length);

export function parse(text: string): Node {
  const plain = text
    .replace(UNKNOWN_FORMS, ({ length }) => "_".repeat(length))
    .replace(BRACKETED_WITH, (_, head, _margin, items) => {
      const oneLine = items.replace(/ # .*|[\r\n]/g, spaces).replace(/, *$/, spaces);
      return `${head} ${oneLine} :`;
    });
  return convert(text, plain);
}
