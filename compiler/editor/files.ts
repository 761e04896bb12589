/** The files as the editor has them: those that it holds, over those on disk. */
import { realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { ifPossible } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { Sources } from "../load/sources.ts";
import { cachedParse } from "./parse-cache.ts";
import { TextFile } from "./text-file.ts";

/** Other text for some files, by path, to try something out with. */
export type Changes = ReadonlyMap<string, string>;

export class Files {
  /** By real path: a pack is often linked into `node_modules`, and edited where it really is. */
  readonly #open = new Map<string, TextFile>();

  hold(file: TextFile): void {
    this.#open.set(realPath(file.path), file);
  }

  release(path: string): void {
    this.#open.delete(realPath(path));
  }

  get held(): TextFile[] {
    return [...this.#open.values()];
  }

  /** A file that cannot be read is empty. */
  at(path: string): TextFile {
    return this.#open.get(realPath(path)) ?? new TextFile(path, ifPossible(() => readText(path)) ?? "");
  }

  sources(changes: Changes): Sources {
    const texts = new Map([
      ...Array.from(this.#open, ([path, { text }]) => [path, text] as const),
      ...Array.from(changes, ([path, text]) => [realPath(path), text] as const),
    ]);
    return new Sources({
      parse: cachedParse,
      textOf: (path) => texts.get(realPath(path)),
      namesIn: (folder) => {
        const real = realPath(folder);
        return [...texts.keys()].filter((path) => dirname(path) === real).map((path) => basename(path));
      },
    });
  }
}

/** With links followed, as far as the path exists. */
export function realPath(path: string): string {
  const above = dirname(path);
  return ifPossible(() => realpathSync.native(path)) ?? (above === path ? path : join(realPath(above), basename(path)));
}

export function isSameFile(one: string, other: string): boolean {
  return one === other || realPath(one) === realPath(other);
}

/** The names that lead from a folder to a path, if it lies inside. */
export function namesBelow(folder: string, path: string): string[] | undefined {
  const below = (from: string, to: string): string[] | undefined =>
    to.startsWith(from + sep) ? to.slice(from.length + 1).split(sep) : undefined;
  return below(folder, path) ?? below(realPath(folder), realPath(path));
}
