/** `opc list` and `opc eject`: what the project, its packs and the library have on offer. */

import type { Reply } from "#cli/program.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { indentedTable } from "#system/columns.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { paint, plain } from "#system/terminal.ts";
import { ejectItem } from "../init/eject.ts";
import { FOLDERS, ITEM_KINDS, type ItemKind } from "../load/source-root.ts";
import { listItems } from "../resolve/listing.ts";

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
  const closing =
    kinds.join() === "extension"
      ? "These apply without being named under `use`. Add one as .opc/extensions/NAME.yaml."
      : "To build an item, name it under `use` in .opc/opc.yaml. To change one, run `opc eject KIND NAME`.";
  return { value: { items }, text: [...sections, closing].join("\n\n") };
}

export function eject(root: string, kindName: string, name: string): Reply {
  const kind = kindCalled(kindName);
  const { file, origin } = ejectItem(root, kind, name);
  const text = `Wrote ${plain(file)}. It now replaces the ${origin === "personal" ? "personal pack" : origin}'s ${kind}: edit it, then run \`opc build\`.`;
  return { value: { kind, name, file }, text };
}

/** In the singular or the plural. */
function kindCalled(name: string): ItemKind {
  const kind = ITEM_KINDS.find((candidate) => candidate === name || FOLDERS[candidate] === name);
  if (kind) return kind;
  const hint = didYouMean(name, [...ITEM_KINDS, ...Object.values(FOLDERS)]) ?? `Use one of: ${ITEM_KINDS.join(", ")}.`;
  throw new OpcError("usage", `"${name}" is not a kind of item. ${hint}`, EXIT.usage);
}
