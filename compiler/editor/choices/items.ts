/** The roles, gates, flows and other definitions of a project, its packs and the library. */
import { startOf } from "../../diagnostics/diagnostic.ts";
import { isMarkdown, readValues } from "../../load/document.ts";
import { entriesOf, get, type Node, textOf } from "../../load/node.ts";
import type { Item, ItemKind } from "../../load/source-root.ts";
import type { Context } from "../../resolve/context.ts";
import { fieldsOf } from "../../resolve/types.ts";
import { type Choice, fieldChoice, paragraphs } from "./choice.ts";

function valuesOf(item: Item, { sources }: Context): Node | undefined {
  const source = sources.read(item, () => {});
  return source && readValues(item.kind, source, () => {});
}

/** With `access`, the roles that are known to have the other one are left out. */
export function itemChoices(names: Context, kind: ItemKind, access?: "read" | "write"): Choice[] {
  return names.items(kind).flatMap((item): Choice | [] => {
    const root = valuesOf(item, names);
    const isPlain = kind === "role" && !isMarkdown(item) && !get(root, "extends");
    const has = textOf(get(root, "access")) ?? (isPlain ? "read" : undefined);
    if (access && has && has !== access) return [];
    const inputs = entriesOf(get(root, "inputs")).map(({ key }) => `\`${key.value}\``);
    return {
      name: item.name,
      kind: "item",
      detail: `${has ? `${has} ` : ""}${kind} (${item.sourceRoot.origin})`,
      docs: paragraphs(
        textOf(get(root, "description") ?? get(root, "title"))?.trim(),
        inputs.length > 0 ? `Inputs: ${inputs.join(", ")}` : undefined,
      ),
      definition: startOf(item),
    };
  });
}

/** What a flow or a gate can be given. */
export function inputChoices(names: Context, kind: ItemKind, name: string | undefined): Choice[] {
  const item = names.find(kind, name ?? "");
  return fieldsOf(names, item && get(valuesOf(item, names), "inputs")).map((field) => fieldChoice(field, "key"));
}
