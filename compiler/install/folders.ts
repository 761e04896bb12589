import { rmdirSync } from "node:fs";
import { posix } from "node:path";
import { errnoOf } from "#system/errors.ts";

export function removeEmptyFolders(folders: readonly string[]): void {
  for (const folder of folders.toSorted().reverse()) {
    try {
      rmdirSync(folder);
    } catch (error) {
      if (!["ENOTEMPTY", "EEXIST", "ENOENT", "ENOTDIR"].includes(errnoOf(error) ?? "")) throw error;
    }
  }
}

export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [] : [...foldersAbove(folder), folder];
}
