import { Composer, CST, type Document, Lexer, Parser } from "yaml";
import { MAX_NESTING } from "../../dist-templates/protocol/limits.ts";

/** The first place where YAML fails, or reads something that an author of these files cannot have meant. */
export interface Snag {
  /** `tag`, `alias`, `template`, `documents`, `nesting`, `unclosed`, or one of the yaml package's error codes. */
  code: string;
  offset: number;
  message: string;
  /** Whether it stands inside `{ }` or `[ ]`. */
  inBrackets?: boolean;
}

const CORE_TAG = /^!!(str|int|float|bool|null|map|seq)$/;
const CLOSED_QUOTES = /^(["'])[\s\S]*\1$/;

export function parse(text: string): { document?: Document.Parsed; snag?: Snag } {
  const [parser, tokens, anchors] = [new Parser(), [] as CST.Token[], new Set<string>()];
  const snags: Snag[] = [];
  const bracketed: number[] = [];
  /** Where each bracket that is still open stands. */
  const brackets: number[] = [];
  let previous = "";
  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    const type = previous === CST.SCALAR ? "text" : CST.tokenType(lexeme);
    const snag = (code: string, at = offset): void => {
      if (snags.length === 0) snags.push({ code, offset: at, message: "", inBrackets: brackets.length > 0 });
    };
    if (type === "anchor") anchors.add(lexeme.slice(1));
    else if (type === "alias" && !anchors.has(lexeme.slice(1))) snag("alias");
    else if (type === "tag" && !CORE_TAG.test(lexeme)) snag("tag");
    else if (type === "flow-map-start" && brackets.length > 0 && text.startsWith("${{", offset - 1)) {
      snag("template", offset - previous.length);
    }
    if (type === "flow-map-start" || type === "flow-seq-start") brackets.push(offset);
    else if (type === "flow-map-end" || type === "flow-seq-end") brackets.pop();
    else if (type === "flow-error-end") snag("unclosed", brackets.pop());
    else if (type?.endsWith("quoted-scalar") && !CLOSED_QUOTES.test(lexeme)) snag("unclosed");
    if (brackets.length > 0) bracketed.push(offset);

    tokens.push(...parser.next(lexeme));
    // The composer recurses, so it must never see what is deeper than this.
    if (parser.stack.length > MAX_NESTING) return { snag: { code: "nesting", offset, message: "" } };
    previous = lexeme;
  }
  tokens.push(...parser.end());
  if (brackets[0] !== undefined) snags.push({ code: "unclosed", offset: brackets[0], message: "" });

  // The package looks for repeated keys in quadratic time, so that is left to `toNodes`.
  const documents = [...new Composer({ uniqueKeys: false }).compose(tokens, true, text.length)];
  const [document, second] = documents.filter((each) => each.errors.length > 0 || holdsValue(each));
  for (const { code, pos, message } of document?.errors ?? []) {
    // A trap on the same line explains an error better than the error does.
    if (snags.some(({ offset }) => !text.slice(pos[0], offset).includes("\n"))) break;
    snags.unshift({ code, offset: pos[0], message, inBrackets: bracketed.includes(pos[0]) });
    break;
  }
  if (second) snags.push({ code: "documents", offset: second.range[0], message: "" });
  return { document, snag: snags[0] };
}

function holdsValue({ contents }: Document.Parsed): boolean {
  return contents !== null && contents.range[1] > contents.range[0];
}
