/** Builds that are used once and never written. */
import type { JsonObject } from "#protocol/json.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { compile } from "../compile.ts";
import { FOLDERS, type ItemKind } from "../load/source-root.ts";
import { type ListedItem, listItems } from "../resolve/listing.ts";
import { type Build, type Diagnosed, isBuild } from "./build.ts";
import { invalidSources } from "./ensure.ts";

/** The item that a name stands for, or the message for a name that stands for none. */
export function findItem(items: readonly ListedItem[], kinds: readonly ItemKind[], name: string): ListedItem | string {
  const candidates = kinds.flatMap((kind) => items.filter((item) => item.kind === kind));
  const named = candidates.filter((item) => item.name === name);
  const found = named.find(({ origin }) => origin !== "personal") ?? named[0];
  if (found) return found;
  const other = items.find((item) => item.name === name);
  const hint = other
    ? `That is the name of a ${other.kind}.`
    : didYouMean(
        name,
        candidates.map((item) => item.name),
      );
  return `There is no ${kinds.join(" or ")} called "${name}". ${hint ?? "`opc list` shows what there is."}`;
}

/** The project with these further items and vars. */
export async function compileWith(
  root: string,
  items: readonly ListedItem[],
  vars: JsonObject,
): Promise<Build | Diagnosed> {
  const use: Record<string, string[]> = {};
  for (const { kind, name } of items) use[FOLDERS[kind]] = [...(use[FOLDERS[kind]] ?? []), name];
  // A var may name a personal role.
  const personal = items.some(({ origin }) => origin === "personal") || Object.keys(vars).length > 0;
  const { files, manifest, diagnostics, sources } = await compile(root, { use, vars, personal });
  return { diagnostics, texts: sources.texts, ...(files && manifest && { files, manifest }) };
}

export async function compileItem(root: string, kinds: ItemKind[], name: string, vars: JsonObject): Promise<Build> {
  const item = findItem(listItems(root), kinds, name);
  if (typeof item === "string") throw new OpcError("unknown-name", item, EXIT.usage);
  const build = await compileWith(root, [item], vars);
  if (isBuild(build)) return build;
  throw invalidSources(build);
}
