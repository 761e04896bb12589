/** `.opc/dist/build.json`: what a build was made from, so that staleness is known without a compiler. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { digest } from "./digest.ts";
import { readText } from "./files.ts";
import { DIST_FOLDER } from "./project.ts";

export const BUILD_RECORD = "build.json";
export const BUILD_RECORD_FORMAT = 1;

export interface BuildRecord {
  format: number;
  /** `.opc` and each pack. Paths are from the project root, with `/`. */
  folders: string[];
  /** The hash of every definition in those folders, and of every other file that the build read. */
  sources: Record<string, string>;
  /** The hash of every file that the build made, by its path from `.opc/dist/`. */
  outputs: Record<string, string>;
}

const NOT_BUILT = /^(\..*|dist|runs|debt|tests|evals|node_modules)$/;
/** Wider than what is built, because the compiler warns of a definition under a wrong name or in a wrong folder. */
const DEFINITION = /\.ya?ml(\.txt)?$|\/(runbooks?|roles)\/[^/]+\.md$/i;

/** The same for a text whether it was checked out with LF or CRLF. */
export function hashText(text: string): string {
  // A build is megabytes, and looking first is far quicker than a pattern that finds nothing.
  const unix = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  return hashBytes(unix);
}

/** Equal to `hashText` for a file as opc writes it. */
export function hashBytes(content: string | Uint8Array): string {
  return digest(content).slice(0, 32);
}

/** The files of a project or pack whose coming or going changes a build. */
export function listDefinitions(root: string, folder: string, depth = 0): string[] {
  const absolute = resolve(root, folder);
  if (depth > 2 || !existsSync(absolute) || !statSync(absolute).isDirectory()) return [];
  return readdirSync(absolute)
    .filter((name) => !NOT_BUILT.test(name))
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => (DEFINITION.test(path) ? [path] : listDefinitions(root, path, depth + 1)));
}

/** Undefined when there is none, or none that this version can read, as after a merge conflict. */
export function readBuildRecord(root: string): BuildRecord | undefined {
  try {
    const record = JSON.parse(readText(join(root, DIST_FOLDER, BUILD_RECORD)));
    return record.format === BUILD_RECORD_FORMAT && Array.isArray(record.folders) && record.sources
      ? record
      : undefined;
  } catch {
    return undefined;
  }
}

export function hashSource(root: string, path: string): string {
  const file = resolve(root, path);
  return existsSync(file) && statSync(file).isFile() ? hashText(readText(file)) : "missing";
}

/** The sources that were edited, added or removed since `record` was made. */
export function changedSources(root: string, { folders, sources }: BuildRecord): string[] {
  const paths = new Set([...Object.keys(sources), ...folders.flatMap((folder) => listDefinitions(root, folder))]);
  return [...paths].filter((path) => hashSource(root, path) !== sources[path]).sort();
}

/** What the bundled runtime warns of. A clone may lack the packs, and they are then taken to be unchanged. */
export function staleSources(root: string): string[] {
  const record = readBuildRecord(root);
  if (!record) return [`${DIST_FOLDER}/${BUILD_RECORD}`];
  const absent = record.folders.filter((folder) => !existsSync(resolve(root, folder)));
  return changedSources(root, record).filter((path) => !absent.some((folder) => path.startsWith(`${folder}/`)));
}
