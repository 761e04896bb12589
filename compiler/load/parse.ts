import { Composer, CST, type Document, Lexer, Parser } from "yaml";
import { MAX_FILE_CHECKS, MAX_NESTING } from "#protocol/limits.ts";

/** The first place where YAML fails, or reads something that an author of these files cannot have meant. */
export interface ParseError {
  /** `tag`, `alias`, `template`, `documents`, `nesting`, `checks`, `steps`, `unclosed`, or one of the yaml package's error codes. */
  code: string;
  offset: number;
  message: string;
  /** Whether it stands inside `{ }` or `[ ]`. */
  inBrackets?: boolean;
}

const CORE_TAG = /^!!(str|int|float|bool|null|map|seq)$/;
const CLOSED_QUOTES = /^(["'])[\s\S]*\1$/;

export function parse(text: string): { document?: Document.Parsed; parseError?: ParseError } {
  const parser = new Parser();
  const tokens = [] as CST.Token[];
  const anchors = new Set<string>();
  const parseErrors: ParseError[] = [];
  const bracketed: number[] = [];
  /** Where each bracket that is still open stands. */
  const brackets: number[] = [];
  const listed = { checks: 0, steps: 0 };
  let previous = "";
  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    const type = previous === CST.SCALAR ? "text" : CST.tokenType(lexeme);
    const parseError = (code: string, at = offset): void => {
      if (parseErrors.length === 0)
        parseErrors.push({ code, offset: at, message: "", inBrackets: brackets.length > 0 });
    };
    if (type === "anchor") anchors.add(lexeme.slice(1));
    else if (type === "alias" && !anchors.has(lexeme.slice(1))) parseError("alias");
    else if (type === "tag" && !CORE_TAG.test(lexeme)) parseError("tag");
    else if (type === "flow-map-start" && brackets.length > 0 && text.startsWith("${{", offset - 1)) {
      parseError("template", offset - previous.length);
    }
    if (type === "flow-map-start" || type === "flow-seq-start") brackets.push(offset);
    else if (type === "flow-map-end" || type === "flow-seq-end") brackets.pop();
    else if (type === "flow-error-end") parseError("unclosed", brackets.pop());
    else if (type?.endsWith("quoted-scalar") && !CLOSED_QUOTES.test(lexeme)) parseError("unclosed");
    if (brackets.length > 0) bracketed.push(offset);

    tokens.push(...parser.next(lexeme));
    // The composer recurses, so it must never see what is deeper than this.
    if (parser.stack.length > MAX_NESTING) return { parseError: { code: "nesting", offset, message: "" } };
    // Reading a list far past its limit would take seconds, only for it to be refused.
    const list = type === "seq-item-ind" || type === "comma" ? openList(parser) : undefined;
    if (list && ++listed[list] > MAX_FILE_CHECKS) return { parseError: { code: list, offset, message: "" } };
    previous = lexeme;
  }
  tokens.push(...parser.end());
  if (brackets[0] !== undefined) parseErrors.push({ code: "unclosed", offset: brackets[0], message: "" });

  // The package looks for repeated keys in quadratic time, so that is left to `toNodes`.
  const documents = [...new Composer({ uniqueKeys: false }).compose(tokens, true, text.length)];
  const [document, second] = documents.filter((each) => each.errors.length > 0 || holdsValue(each));
  for (const { code, pos, message } of document?.errors ?? []) {
    // A known mistake on the same line gives a clearer message than the parser's error.
    if (parseErrors.some(({ offset }) => !text.slice(pos[0], offset).includes("\n"))) break;
    parseErrors.unshift({ code, offset: pos[0], message, inBrackets: bracketed.includes(pos[0]) });
    break;
  }
  if (second) parseErrors.push({ code: "documents", offset: second.range[0], message: "" });
  return { document, parseError: parseErrors[0] };
}

const LIMITED_LISTS = new Map<string, "checks" | "steps">([
  ["checks", "checks"],
  ["gate", "checks"],
  ["steps", "steps"],
  ["parallel", "steps"],
]);

/** What the list that is being read holds, going by its key. */
function openList({ stack }: Parser): "checks" | "steps" | undefined {
  const [parent, list] = stack.slice(-2);
  const isList = list?.type === "block-seq" || (list?.type === "flow-collection" && list.start.source === "[");
  if (!isList || (parent?.type !== "block-map" && parent?.type !== "flow-collection")) return undefined;
  return LIMITED_LISTS.get(CST.resolveAsScalar(parent.items.at(-1)?.key, false, () => {})?.value ?? "");
}

function holdsValue({ contents }: Document.Parsed): boolean {
  return contents !== null && contents.range[1] > contents.range[0];
}
