/** Edits inside YAML values, written so that each value reads as intended however it is quoted. */
import { isCollection, isScalar, isSeq, type Scalar, visit } from "yaml";
import { parse } from "../load/parse.ts";
import { applyEdits, type Edit, type TextFile } from "./text-file.ts";

export function quoted(text: string): string {
  return /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}

/** Each edit's text is part of a value as opc reads it. The result has that text as the file must spell it. */
export function scalarEdits(file: TextFile, edits: readonly Edit[]): Edit[] {
  const { document } = /\.ya?ml$/i.test(file.path) ? parse(file.text) : {};
  const spelt: Edit[] = [];
  const outside = new Set(edits);
  visit(document ?? null, {
    Scalar(_, scalar, above) {
      const [start = 0, end = 0] = scalar.range ?? [];
      const inside = [...outside].filter((edit) => start <= edit.start && edit.end <= end);
      if (inside.length === 0) return;
      for (const edit of inside) outside.delete(edit);
      const inBrackets = above.some((node) => isCollection(node) && node.flow);
      const moved = inside.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
      const plain = scalar.type === "PLAIN" ? applyEdits(file.text.slice(start, end), moved) : undefined;
      if (plain !== undefined && !canBePlain(plain, inBrackets)) spelt.push({ start, end, text: quoted(plain) });
      else spelt.push(...inside.map((edit) => ({ ...edit, text: escaped(edit.text, scalar.type) })));
    },
  });
  return [...spelt, ...outside];
}

function escaped(text: string, type: Scalar.Type | undefined): string {
  if (type === "QUOTE_SINGLE") return text.replaceAll("'", "''");
  return type === "QUOTE_DOUBLE" ? text.replace(/["\\]/g, "\\$&") : text;
}

function canBePlain(text: string, inBrackets: boolean): boolean {
  const line = text.replace(/\s*\n\s*/g, " ");
  const { document, parseError } = parse(inBrackets ? `[${line}]` : `- ${line}`);
  const [item] = isSeq(document?.contents) ? document.contents.items : [];
  return !parseError && isScalar(item) && item.value === line;
}
