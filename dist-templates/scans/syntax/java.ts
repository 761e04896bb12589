import { parser } from "@lezer/java";
import { blank } from "../reading/text.ts";
import { converter, node, nodes, type Source, shared } from "./lezer.ts";
import { make, NOTHING, type Node, stringLiteral } from "./tree.ts";

/** The given `keywords` count as annotations too. */
function annotated(source: Source, declared: Node, ...keywords: string[]): Node {
  const modifiers = source.child("Modifiers");
  const written = nodes(modifiers?.all("Annotation", "MarkerAnnotation"));
  return { ...declared, annotations: [...written, ...(modifiers?.all(...keywords) ?? []).map(shared.name)] };
}

const nameOf = (source: Source): string | undefined => source.child("Definition")?.text;

const convert = converter(parser, {
  "Block ClassBody ConstructorBody InterfaceBody": shared.block,
  "ExpressionStatement ParenthesizedExpression ClassLiteral MethodName GenericType": shared.first,
  "CastExpression CatchClause FinallyClause FormalParameter ArrayCreationExpression": shared.last,
  "ImportDeclaration PackageDeclaration": shared.nothing,
  "ArrayInitializer ElementValueArrayInitializer ArgumentList AnnotationArgumentList": shared.list,
  "FormalParameters InferredParameters": shared.list,
  ElementValuePair: (source) =>
    source.as("pair", "", [stringLiteral(source, source.operands[0]?.text ?? ""), shared.last(source)]),
  "Annotation MarkerAnnotation"(source) {
    const name = source.as("name", source.operands[0]?.text.split(".").at(-1), []);
    return source.as("call", "", [name, ...node(source.child("AnnotationArgumentList")).parts]);
  },
  "ClassDeclaration InterfaceDeclaration"(source) {
    const bases = source.as("list", "", nodes(source.child("Superclass")?.children));
    return annotated(source, source.as("class", nameOf(source), [bases, shared.last(source)]), "abstract");
  },
  MethodDeclaration(source) {
    const parts = [node(source.child("FormalParameters")), node(source.child("Block"))];
    return annotated(source, source.as("function", nameOf(source), parts), "private", "static");
  },
  LambdaExpression(source) {
    const given = shared.first(source);
    const parameters = given.kind === "list" ? given : make("list", given, "", [given]);
    return source.as("function", "", [parameters, shared.last(source)]);
  },
  "LocalVariableDeclaration FieldDeclaration": (source) =>
    source.as("block", "", nodes(source.all("VariableDeclarator"))),
  VariableDeclarator: (source) =>
    source.as("assign", "declare", [shared.first(source), source.child("AssignOp") ? shared.last(source) : NOTHING]),
  AssignmentExpression: shared.assign,
  UpdateExpression: shared.update,
  AssertStatement: (source) => source.as("call", "", [source.as("name", "assert", []), shared.first(source)]),
  "IfStatement TernaryExpression": shared.if,
  "WhileStatement ForStatement": shared.while,
  EnhancedForStatement(source) {
    const head = source.child("ForSpec");
    return source.as("each", "", [node(head?.child("Definition")), node(head?.operands.at(-1)), shared.last(source)]);
  },
  "TryStatement TryWithResourcesStatement"(source) {
    const handlers = source.as("list", "", nodes(source.all("CatchClause")));
    return source.as("try", "", [node(source.child("Block")), handlers, node(source.child("FinallyClause"))]);
  },
  "ReturnStatement ContinueStatement BreakStatement": shared.exit,
  ThrowStatement: shared.throw,
  MethodInvocation(source) {
    const name = source.child("MethodName");
    const callee = source.child(".") ? source.as("member", name?.text, [shared.first(source)]) : node(name);
    return source.as("call", "", [callee, ...node(source.child("ArgumentList")).parts]);
  },
  ObjectCreationExpression: (source) =>
    source.as("call", "", [
      shared.first(source),
      ...node(source.child("ArgumentList")).parts,
      ...node(source.child("ClassBody")).parts.map((member) => ({ ...member, text: "" })),
    ]),
  "FieldAccess MethodReference": shared.member,
  ArrayAccess: shared.index,
  "UnaryExpression BinaryExpression InstanceofExpression": shared.operator,
  "StringLiteral CharacterLiteral TextBlock": shared.string,
  "IntegerLiteral FloatingPointLiteral": shared.number,
  "BooleanLiteral null": shared.word,
});

const TYPE_ARGUMENTS = /<(?<=\b[A-Z]\w{0,100}<)[\w\s,.?[\]]{0,300}>/g;

/** The grammar trips over the `>>` in `List<List<A>>`, so type arguments are blanked, from the inside out. */
export function parse(text: string): Node {
  let plain = text;
  for (let depth = 0; depth < 4; depth++) plain = plain.replace(TYPE_ARGUMENTS, blank);
  return convert(text, plain);
}
