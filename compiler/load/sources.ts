/** The one place where the compiler reads a project from disk. */

import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { MAX_SOURCE_BYTES } from "#protocol/limits.ts";
import { errnoOf } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { fileTooLarge, notUtf8, unreadableFile } from "../diagnostics/catalogue/files.ts";
import { type Located, type Report, startOf } from "../diagnostics/diagnostic.ts";
import { SourceText } from "./source-text.ts";

export interface FileRef {
  /** As `Span.file` names it. */
  file: string;
  /** Absolute. */
  path: string;
}

/** The files that an editor holds, which stand in for those on disk. Some may not be there yet. */
export interface Unsaved {
  textOf(path: string): string | undefined;
  namesIn(folder: string): string[];
  /** An editor reads the same text many times, and may keep what it parsed. */
  parse: SourceText["parse"];
}

/** What a build has read, for code frames and for telling later whether it is stale. */
export class Sources {
  /** By `Span.file`, with LF line ends and no byte order mark. */
  readonly texts = new Map<string, string>();
  /** The absolute path of each key of `texts`. */
  readonly paths = new Map<string, string>();
  /** The absolute folder of each pack. */
  readonly packs: string[] = [];
  /** The globs under `paths` in the project's own files. */
  readonly globs: Located<string>[] = [];
  readonly #unsaved: Unsaved | undefined;

  constructor(unsaved?: Unsaved) {
    this.#unsaved = unsaved;
  }

  has(path: string): boolean {
    return exists(path) || this.#unsaved?.textOf(path) !== undefined;
  }

  namesIn(folder: string): string[] {
    const unsaved = this.#unsaved?.namesIn(folder).filter(isVisible) ?? [];
    return [...new Set([...visibleNamesIn(folder), ...unsaved])].sort();
  }

  read({ file, path }: FileRef, report: Report): SourceText | undefined {
    const start = startOf({ file });
    try {
      const unsaved = this.#unsaved?.textOf(path);
      const stats = unsaved === undefined ? statSync(path) : undefined;
      if (stats && !stats.isFile()) return void report(unreadableFile(start, { errno: "EISDIR" }));
      const bytes = stats?.size ?? Buffer.byteLength(unsaved ?? "");
      if (bytes > MAX_SOURCE_BYTES) return void report(fileTooLarge(start, { bytes }));
      const text = (unsaved ?? readText(path)).replace(/\r\n?/g, "\n");
      // UTF-16 shows as NULs, and any other encoding as replacement characters.
      if (text.includes("\0") || (stats && text.includes("\uFFFD") && !isUtf8(readFileSync(path)))) {
        return void report(notUtf8(start, {}));
      }
      this.texts.set(file, text);
      this.paths.set(file, path);
      return new SourceText(file, text, this.#unsaved?.parse);
    } catch (error) {
      const errno = errnoOf(error);
      if (errno === undefined) throw error;
      return void report(unreadableFile(start, { errno }));
    }
  }
}

export function exists(path: string): boolean {
  return existsSync(path);
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The names in a folder, in order, without hidden ones. None when there is no such folder. */
export function visibleNamesIn(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder) : [];
  return names.filter(isVisible).sort();
}

function isVisible(name: string): boolean {
  return !name.startsWith(".");
}

/** Whether a file that exists lies in a folder, once links are followed. */
export function liesWithin(folder: string, path: string): boolean {
  const way = relative(realpathSync(folder), realpathSync(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
