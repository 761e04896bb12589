/** Values that are worked out during a run. */

import { dirname, resolve } from "node:path";
import { missingTextFile, textFileOutside } from "../diagnostics/catalogue/files.ts";
import { badName } from "../diagnostics/catalogue/names.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { bodyStartOf } from "../load/front-matter.ts";
import { entriesOf, get, locatedOf, type Node, type ScalarNode, scalarOf, textNode } from "../load/node.ts";
import { exists, liesWithin } from "../load/sources.ts";
import type { Context, FileScope } from "./context.ts";
import { onlyExpression, splitInserts } from "./inserts.ts";
import type { Entries, Value } from "./model.ts";

/** A value of any type. */
function anyValue(context: Context, node: Node): Value {
  const { span } = node;
  if (node.kind === "list") return { kind: "list", span, items: node.items.map((item) => anyValue(context, item)) };
  if (node.kind === "map") return { kind: "map", span, entries: entriesIn(context, node) };
  if (node.kind === "broken") return { kind: "constant", span, value: null };
  return typeof node.value === "string"
    ? inserted(context, node, "value")
    : { kind: "constant", span, value: node.value };
}

export function optionalValue(context: Context, node: Node | undefined): Value | undefined {
  return node && anyValue(context, node);
}

/** A value where text is wanted: a number or `true` stays as it was written. */
export function textValue(context: Context, node: Node | undefined): Value | undefined {
  const scalar = scalarOf(node);
  if (scalar) return inserted(context, scalar, "text");
  return node?.kind === "scalar" ? { kind: "constant", span: node.span, value: "" } : optionalValue(context, node);
}

function inserted(context: Context, node: ScalarNode, wanted: "text" | "value"): Value {
  const { span } = node;
  const parts = splitInserts(context, node);
  const expression = wanted === "value" || parts.length === 1 ? onlyExpression(parts) : undefined;
  if (expression) return { kind: "expression", span, expression };
  const constant = parts.every((part) => typeof part === "string");
  return constant ? { kind: "constant", span, value: parts.join("") } : { kind: "text", span, parts };
}

export function entriesIn(context: Context, node: Node | undefined): Entries {
  return entriesOf(node).map(({ key, value }) => {
    if (key.value === "__proto__") {
      context.fault(badName(key.span, { name: key.value, use: "a key", hint: "Choose another name." }));
    }
    return { key, value: anyValue(context, value) };
  });
}

/** Text that is written in place, or read from `{ file: PATH }` without its front matter. */
export function longText({ context, item }: FileScope, node: Node | undefined): ScalarNode | undefined {
  const file = locatedOf(get(node, "file"));
  if (!file) return scalarOf(node);
  const { sourceRoot } = item;
  const beside = resolve(dirname(item.path), file.value);
  const path = [beside, resolve(sourceRoot.folder, file.value), resolve(sourceRoot.home, file.value)].find(exists);
  if (!path) return context.fault(missingTextFile(file.span, { path: file.value, expected: sourceRoot.label(beside) }));
  if (!liesWithin(sourceRoot.home, path) && !liesWithin(sourceRoot.folder, path)) {
    return context.fault(textFileOutside(file.span, { path: file.value, origin: sourceRoot.origin }));
  }
  const source = context.sources.read({ path, file: sourceRoot.label(path) }, context.report);
  if (!source) return context.fault();
  // In a YAML file, `---` separates documents.
  const start = /\.ya?ml$/i.test(path) ? 0 : bodyStartOf(source.text);
  const spanAt = (offset: number, length: number): Span => source.span(start + offset, length);
  return textNode(source.text.slice(start), spanAt(0, 0), spanAt);
}

export function promptOf(scope: FileScope, node: Node | undefined): Value | undefined {
  return textValue(scope.context, longText(scope, node));
}
