/** `opc list` and `opc eject`: what the project, its packs and the library have on offer. */

import { join } from "node:path";
import type { Reply } from "#cli/program.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { indentedTable } from "#system/columns.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { paint, plain } from "#system/terminal.ts";
import { isMarkdown } from "../load/document.ts";
import { FOLDERS, ITEM_KINDS, type ItemKind } from "../load/source-root.ts";
import { type ListedItem, listItems } from "../resolve/listing.ts";
import { findItem } from "../store/one-run.ts";

export function list(root: string | undefined, kindName: string | undefined): Reply {
  const kinds = kindName === undefined ? ITEM_KINDS : [kindCalled(kindName)];
  const items = listItems(root)
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ kind, name, origin, file, description }) => ({ kind, name, origin, file, description }));

  const sections = kinds.flatMap((kind) => {
    const rows = items
      .filter((item) => item.kind === kind)
      .map(({ name, origin, description }) => [plain(name), origin, plain(description.replace(/\s+/g, " "))]);
    return rows.length === 0 ? [] : [`${paint("bold", FOLDERS[kind])}\n${indentedTable(rows)}`];
  });
  const folders = kinds.map((kind) => FOLDERS[kind]).join(", ");
  const closing =
    sections.length === 0
      ? `There are no ${folders}. Add one as .opc/${folders}/NAME.yaml.`
      : "To build an item, name it under `use` in .opc/opc.yaml. To change one, run `opc eject KIND NAME`.";
  return { value: { items }, text: [...sections, closing].join("\n\n") };
}

export function eject(root: string, kindName: string, name: string): Reply {
  const kind = kindCalled(kindName);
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
  const text = `Wrote ${plain(file)}. It now replaces the ${item.origin}'s ${kind}: edit it, then run \`opc build\`.`;
  return { value: { kind, name, file }, text };
}

function withModeline({ kind, text }: ListedItem): string {
  const body = text.replace(/^# yaml-language-server:.*\n/, "");
  return `# yaml-language-server: $schema=../dist/schemas/${kind}.schema.json\n${body}`;
}

/** In the singular or the plural. */
function kindCalled(name: string): ItemKind {
  const kind = ITEM_KINDS.find((candidate) => candidate === name || FOLDERS[candidate] === name);
  if (kind) return kind;
  const hint = didYouMean(name, [...ITEM_KINDS, ...Object.values(FOLDERS)]) ?? `Use one of: ${ITEM_KINDS.join(", ")}.`;
  throw new OpcError("usage", `"${name}" is not a kind of item. ${hint}`, EXIT.usage);
}
