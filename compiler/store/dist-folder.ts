/**
 * Reads and writes `.opc/dist/`. There is no lock: each file is replaced whole and the record last, and the record
 * holds every file's hash, so whatever a crash or two builds at once leave behind is either right or known to be stale.
 */

import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { jsonFile } from "#protocol/json.ts";
import { BUILD_RECORD, changedSources, hashText, readBuildRecord } from "#system/build-record.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { DIST_FOLDER } from "#system/project.ts";
import type { OutputFile } from "../emit/files.ts";
import { foldersAbove, removeEmptyFolders } from "../install/folders.ts";
import { isCurrent } from "../install/plan.ts";
import type { Build, FullRecord } from "./build.ts";
import { compilerFingerprint } from "./fingerprint.ts";

/** A temporary file younger than this may belong to a build that is still writing. */
const TEMPORARY_MS = 60_000;

/** The build on disk, if it is just what compiling would give. */
export function readCurrentBuild(root: string): Build | undefined {
  const record = readBuildRecord(root) as (Partial<FullRecord> & FullRecord) | undefined;
  if (record?.compiler !== compilerFingerprint() || changedSources(root, record).length > 0) return undefined;

  const files: OutputFile[] = [];
  for (const [path, hash] of Object.entries(record.outputs ?? {})) {
    const present = readTextIfPresent(join(root, DIST_FOLDER, path));
    if (present === undefined || present.includes("\r\n") || hashText(present) !== hash) return undefined;
    files.push({ path, content: present, hash, executable: record.executables.includes(path) });
  }
  files.push({ path: BUILD_RECORD, content: jsonFile(record) });
  const manifest = files.find(({ path }) => path === "manifest.json");
  if (!manifest || leftovers(root, files).length > 0) return undefined;

  const diagnostics = record.warnings.map(({ text: _, ...warning }) => warning);
  return { files, manifest: JSON.parse(manifest.content), diagnostics, texts: textsOf(record) };
}

/** Of each file, only the lines that have a warning. */
function textsOf({ warnings }: FullRecord): Map<string, string> {
  const files = new Map<string, string[]>(warnings.map(({ file }) => [file, []]));
  for (const { file, line, text } of warnings) (files.get(file) ?? [])[line - 1] = text;
  return new Map([...files].map(([file, lines]) => [file, lines.join("\n")]));
}

/** The paths, from the project root, that writing this build would change. */
export function staleOutputs(root: string, { files }: Build): string[] {
  // Another opc that builds the same bytes does not make them stale.
  const neutral = (path: string, text: string): string =>
    path === BUILD_RECORD ? text.replace(/"compiler": "\w*"/, "") : text;
  const differing = files.filter((file) => {
    const present = readTextIfPresent(join(root, DIST_FOLDER, file.path)) ?? "";
    return !isCurrent(neutral(file.path, present), { ...file, content: neutral(file.path, file.content) });
  });
  return [...differing.map(({ path }) => path), ...leftovers(root, files)].map((path) => `${DIST_FOLDER}/${path}`);
}

export function writeBuild(root: string, { files }: Build): void {
  const dist = join(root, DIST_FOLDER);
  for (const { path, content, executable } of files) {
    if (readTextIfPresent(join(dist, path)) === content) continue;
    writeWhole(join(dist, path), content, executable ? 0o755 : undefined);
  }
  const old = leftovers(root, files);
  for (const path of old) rmSync(join(dist, path), { force: true });
  removeEmptyFolders([...new Set(old.flatMap(foldersAbove))].map((folder) => join(dist, folder)));
}

/** Files that are no longer built. Hidden ones, such as a file manager leaves, are not opc's business. */
function leftovers(root: string, files: readonly OutputFile[]): string[] {
  const dist = join(root, DIST_FOLDER);
  const built = new Set(files.map(({ path }) => path));
  const isBeingWritten = (path: string): boolean =>
    path.endsWith(".tmp") &&
    Date.now() - (statSync(join(dist, path), { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) < TEMPORARY_MS;
  const walk = (folder: string): string[] =>
    (existsSync(join(dist, folder)) ? readdirSync(join(dist, folder), { withFileTypes: true }) : []).flatMap(
      (entry) => {
        const path = folder + entry.name;
        if (entry.isDirectory()) return walk(`${path}/`);
        return built.has(path) || entry.name.startsWith(".") || isBeingWritten(path) ? [] : [path];
      },
    );
  return walk("");
}
