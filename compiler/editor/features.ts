/** Completion, hover and definition, in the protocol's terms. */
import { dirname, resolve } from "node:path";
import {
  type CompletionItem,
  CompletionItemKind,
  type Hover,
  type Location,
  type MarkupContent,
} from "vscode-languageserver";
import { exists } from "../load/sources.ts";
import { type Choice, paragraphs } from "./choices/choice.ts";
import { chosen, type Question } from "./choices/index.ts";
import { IDENTIFIER } from "./choices/unfinished.ts";
import type { Files } from "./files.ts";
import type { Edit } from "./text-file.ts";

const ICONS: Record<Choice["kind"], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  item: CompletionItemKind.Module,
  step: CompletionItemKind.Reference,
  name: CompletionItemKind.Variable,
  field: CompletionItemKind.Field,
  method: CompletionItemKind.Method,
};

export function completions(question: Question): CompletionItem[] {
  const { file } = question.around;
  return question.choices.map((choice, index) => {
    const [edit, ...further] = editsFor(choice, question);
    return {
      label: choice.name,
      kind: ICONS[choice.kind],
      detail: choice.detail,
      documentation: choice.docs === undefined ? undefined : markdown(choice.docs),
      sortText: String(index).padStart(5, "0"),
      textEdit: file.textEdit(edit),
      additionalTextEdits: further.length > 0 ? further.map((each) => file.textEdit(each)) : undefined,
    };
  });
}

function editsFor({ name, kind }: Choice, { around, word }: Question): [Edit, ...Edit[]] {
  const { text } = around.file;
  const { expression, quote, scalar } = around.cursor;
  if (kind === "key") return [{ ...word, text: text[scalar.end + quote.length] === ":" || quote ? name : `${name}: ` }];
  if (expression === undefined || text[word.start - 1] !== "." || IDENTIFIER.test(name))
    return [{ ...word, text: name }];

  const brackets = { ...word, text: quote === "'" ? `["${name}"]` : `['${name}']` };
  // Editors filter by what the main edit replaces, so the dot goes in an edit of its own.
  return text[word.start - 2] === "?" ? [brackets] : [brackets, { start: word.start - 1, end: word.start, text: "" }];
}

export function hover(question: Question): Hover | undefined {
  const { name, detail, docs } = chosen(question) ?? {};
  const inExpression = question.around.cursor.expression !== undefined;
  const heading = inExpression ? `\`\`\`typescript\n${name}: ${detail}\n\`\`\`` : `\`${name}\`: \`${detail}\``;
  const value = paragraphs(detail && heading, docs);
  return value ? { contents: markdown(value), range: question.around.file.rangeOf(question.word) } : undefined;
}

export function definition(question: Question, files: Files): Location | undefined {
  const span = chosen(question)?.definition;
  const path = span ? question.around.pathOf(span) : includedFile(question);
  if (path === undefined) return undefined;
  const file = files.at(path);
  const start = span ? file.extentOf(span).start : 0;
  return { uri: file.uri, range: file.rangeOf({ start, end: start }) };
}

/** The text that `{ file: PATH }` names. */
function includedFile({ around }: Question): string | undefined {
  const { file, cursor, item } = around;
  if (!item || cursor.isKey || cursor.path.at(-1) !== "file") return undefined;
  const written = file.text.slice(cursor.scalar.start, cursor.scalar.end);
  return [dirname(item.path), item.sourceRoot.folder, item.sourceRoot.home]
    .map((folder) => resolve(folder, written))
    .find(exists);
}

function markdown(value: string): MarkupContent {
  return { kind: "markdown", value };
}
