import type { Json } from "#protocol/json.ts";
import { slashed } from "#system/slashed.ts";
import { type Diagnostic, hasErrors, type Span, startOf } from "../diagnostics/diagnostic.ts";
import { loadDocument } from "./document.ts";
import { get, keySpan, type Node, toJson } from "./node.ts";
import type { Sources } from "./sources.ts";

export interface LoadedScenario {
  /** Present when the file has no error. It then fits `schemas/scenario.schema.json`. */
  value?: Json;
  /** Where the last of these keys and list positions that exists stands. */
  spanOf(path: readonly (string | number)[]): Span;
  diagnostics: Diagnostic[];
}

export function loadScenario(root: string, path: string, sources: Sources): LoadedScenario {
  const diagnostics: Diagnostic[] = [];
  const file = slashed(root, path);
  const document = loadDocument("scenario", { file, path }, sources, (found) => void diagnostics.push(found));
  const spanOf = (keys: readonly (string | number)[]): Span => {
    let node: Node | undefined = document;
    let span: Span = startOf({ file });
    for (const key of keys) {
      if (node?.kind === "map" && node.entries.has(String(key))) span = keySpan(node, String(key));
      else if (node?.kind === "list") span = node.items[Number(key)]?.span ?? span;
      node = node?.kind === "list" ? node.items[Number(key)] : get(node, String(key));
    }
    return span;
  };
  return { value: document && !hasErrors(diagnostics) ? toJson(document) : undefined, spanOf, diagnostics };
}
