/** Everything that a name can refer to, without checking or building any of it. */
import { readValues } from "../load/document.ts";
import { get, textOf } from "../load/node.ts";
import { ITEM_KINDS, type ItemKind, librarySourceRoot, personalSourceRoot } from "../load/source-root.ts";
import { Sources } from "../load/sources.ts";
import { Context } from "./context.ts";
import type { Definition } from "./model.ts";
import { openSourceRoots } from "./settings.ts";

export interface ListedItem {
  kind: ItemKind;
  name: string;
  origin: Definition["origin"] | "personal";
  /** As diagnostics name it. */
  file: string;
  /** Absolute. */
  path: string;
  /** These two read the file when they are used. They are empty when it cannot be read. */
  readonly text: string;
  readonly description: string;
}

/** By kind, then by name. An item that another replaces is left out. Without a project, those of the library and the personal pack. */
export function listItems(root: string | undefined): ListedItem[] {
  const context = new Context(new Sources());
  if (root === undefined) context.addSourceRoot(librarySourceRoot());
  else openSourceRoots(context, root);
  context.addSourceRoot(personalSourceRoot());

  const items = ITEM_KINDS.flatMap((kind) => context.items(kind).sort((a, b) => (a.name < b.name ? -1 : 1)));
  return items.map(({ kind, name, file, path, sourceRoot }) => ({
    kind,
    name,
    origin: sourceRoot.personal ? "personal" : sourceRoot.origin,
    file,
    path,
    get text(): string {
      return context.sources.read({ file, path }, context.report)?.text ?? "";
    },
    get description(): string {
      const source = context.sources.read({ file, path }, context.report);
      const values = source && readValues(kind, source, context.report);
      return (textOf(get(values, "description")) ?? textOf(get(values, "title")) ?? "").trim();
    },
  }));
}
