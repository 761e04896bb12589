import * as prism from "#scans/syntax/prism.ts";
import { prismBinary } from "./prism-binary.ts";
import { type Kind, make, NOTHING, type Node, stringLiteral } from "./tree.ts";

// Node has this global, but its types come only with those of the browser.
declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object, imports: object) => { exports: { _initialize(): void } };
};

/** Parsing needs no system call. Each answers "bad file", which spares Node's WASI and its warning. */
const SYSTEM = new Proxy({}, { get: (_, name) => () => (name === "random_get" ? 0 : 8) });
const { exports: parser } = new WebAssembly.Instance(new WebAssembly.Module(prismBinary()), {
  wasi_snapshot_preview1: SYSTEM,
});
parser._initialize();

const OPERATOR = /^(?:[^\w]+|[-+]@)$/;

/** Prism counts bytes. Each character that is not ASCII becomes one letter, so that offsets hold for the text too. */
export function parse(text: string): Node {
  const ascii = text.replace(/[^\0-\x7f]/g, (character) => String.fromCharCode(97 + (character.charCodeAt(0) % 26)));
  return convert(prism.parsePrism(parser, Buffer.from(ascii)).value, text);
}

function convert(source: prism.Node | null | undefined, text: string): Node {
  if (!source) return NOTHING;
  const span = { start: source.location.startOffset, end: source.location.startOffset + source.location.length };
  const written = ({ startOffset, length } = source.location): string => text.slice(startOffset, startOffset + length);
  const one = (child?: prism.Node | null): Node => convert(child, text);
  const children = (): Node[] => source.compactChildNodes().map(one);
  const as = (kind: Kind, label = "", parts = children()): Node => make(kind, span, label, parts);
  const is = <T extends (new (...given: never[]) => unknown)[]>(
    node: unknown,
    ...types: T
  ): node is InstanceType<T[number]> => types.some((type) => node instanceof type);

  if (is(source, prism.CallNode)) {
    const given = [...(source.arguments_?.arguments_ ?? []), ...(source.block ? [source.block] : [])].flatMap((item) =>
      is(item, prism.KeywordHashNode) ? item.elements.map(one) : one(item),
    );
    if (!source.receiver) return as("call", "", [as("name", source.name, []), ...given]);
    const receiver = one(source.receiver);
    if (OPERATOR.test(source.name)) return as("operator", source.name, [receiver, ...given]);
    return as("call", "", [as("member", source.name, [receiver]), ...given]);
  }
  if (is(source, prism.StringNode)) {
    const isAscii = !/[^\0-\x7f]/.test(written(source.contentLoc));
    return stringLiteral(span, isAscii ? source.unescaped.value : written(source.contentLoc));
  }
  if (is(source, prism.SymbolNode)) return stringLiteral(span, source.unescaped.value);
  if (is(source, prism.RegularExpressionNode)) return stringLiteral(span, written());
  if (is(source, prism.IntegerNode, prism.FloatNode)) return as("literal", String(source.value));
  if (is(source, prism.TrueNode, prism.FalseNode)) return as("literal", written());
  if (is(source, prism.NilNode)) return as("literal", "null");
  if (is(source, prism.ProgramNode, prism.StatementsNode, prism.ElseNode, prism.EnsureNode)) return as("block");
  if (is(source, prism.ParenthesesNode, prism.EmbeddedStatementsNode)) return children()[0]?.parts.at(-1) ?? NOTHING;
  if (is(source, prism.ArrayNode, prism.HashNode, prism.MultiTargetNode, prism.ParametersNode)) return as("list");
  if (is(source, prism.BlockParametersNode)) return one(source.parameters);
  if (is(source, prism.AssocNode)) return as("pair");
  if (is(source, prism.AndNode)) return as("operator", "&&");
  if (is(source, prism.OrNode)) return as("operator", "||");
  if (is(source, prism.ConstantPathNode)) return as("member", source.name ?? "");
  if (is(source, prism.RequiredKeywordParameterNode)) return as("name", source.name);
  if (is(source, prism.OptionalParameterNode, prism.OptionalKeywordParameterNode)) {
    return as("assign", "declare", [as("name", source.name, []), one(source.value)]);
  }
  if (is(source, prism.LocalVariableWriteNode, prism.InstanceVariableWriteNode, prism.ConstantWriteNode)) {
    return as("assign", "=", [as("name", source.name, []), one(source.value)]);
  }
  if (is(source, prism.LocalVariableOperatorWriteNode, prism.InstanceVariableOperatorWriteNode)) {
    return as("assign", "update", [as("name", source.name, []), one(source.value)]);
  }
  if (is(source, prism.MultiWriteNode)) {
    return as("assign", "=", [as("list", "", source.lefts.map(one)), one(source.value)]);
  }
  if (is(source, prism.DefNode)) return as("function", source.name, [one(source.parameters), one(source.body)]);
  if (is(source, prism.BlockNode, prism.LambdaNode)) {
    return as("function", "", [one(source.parameters), one(source.body)]);
  }
  if (is(source, prism.ClassNode, prism.ModuleNode)) {
    const bases = is(source, prism.ClassNode) && source.superclass ? [one(source.superclass)] : [];
    return as("class", source.name, [as("list", "", bases), one(source.body)]);
  }
  if (is(source, prism.IfNode)) return as("if", "", [source.predicate, source.statements, source.subsequent].map(one));
  if (is(source, prism.UnlessNode)) {
    return as("if", "", [source.predicate, source.elseClause, source.statements].map(one));
  }
  if (is(source, prism.WhileNode)) return as("while");
  if (is(source, prism.ForNode)) return as("each");
  if (is(source, prism.RescueModifierNode)) {
    return as("try", "", [one(source.expression), as("list", "", [one(source.rescueExpression)])]);
  }
  if (is(source, prism.BeginNode)) {
    const handlers: Node[] = [];
    for (let clause = source.rescueClause; clause; clause = clause.subsequent) handlers.push(one(clause.statements));
    const after = as("block", "", [one(source.elseClause), one(source.ensureClause)]);
    return as("try", "", [one(source.statements), as("list", "", handlers), after]);
  }
  // `next` leaves a block as `return` leaves a method.
  if (is(source, prism.ReturnNode, prism.NextNode)) return as("exit", "return");
  if (is(source, prism.BreakNode)) return as("exit", "break");
  const parts = children();
  return parts.length === 0 ? as("name", written(), []) : as("other", "ruby", parts);
}
