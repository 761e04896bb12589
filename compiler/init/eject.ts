import { join } from "node:path";
import { EXIT, OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { isMarkdown } from "../load/document.ts";
import { FOLDERS, type ItemKind } from "../load/source-root.ts";
import { type ListedItem, listItems } from "../resolve/listing.ts";
import { findItem } from "../store/one-run.ts";

/** Copies an item of the library or a pack into `.opc/`. Gives the new file, and where the item came from. */
export function ejectItem(root: string, kind: ItemKind, name: string): { file: string; origin: string } {
  const item = findItem(listItems(root), [kind], name);
  if (typeof item === "string") throw new OpcError("unknown-name", item, EXIT.usage);
  if (item.origin === "project") {
    throw new OpcError(
      "exists",
      `The ${kind} "${name}" is yours already. Edit ${item.file}, or delete it to start again.`,
    );
  }

  const file = `.opc/${FOLDERS[kind]}/${name}.${isMarkdown(item) ? "md" : "yaml"}`;
  writeWhole(join(root, file), isMarkdown(item) ? item.text : withModeline(item));
  return { file, origin: item.origin };
}

function withModeline({ kind, text }: ListedItem): string {
  const body = text.replace(/^# yaml-language-server:.*\n/, "");
  return `# yaml-language-server: $schema=../dist/schemas/${kind}.schema.json\n${body}`;
}
