/** The library's expressions are checked when opc is bundled. A project checks again only those whose types it changes. */
import { readTextIfPresent } from "#system/files.ts";
import { packagePath } from "../../../package-files.ts";

export const SOUND_FILE = "dist/sound-expressions.json";

let shipped: Set<string> | undefined;

/** `key` stands for an expression with all the types that it rests on. */
export function isShippedAsSound(key: string): boolean {
  shipped ??= new Set(JSON.parse(readTextIfPresent(packagePath(SOUND_FILE)) ?? "[]") as string[]);
  return shipped.has(key);
}
