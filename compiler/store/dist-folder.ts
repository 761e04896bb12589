/**
 * Reads and writes `.opc/dist/`. There is no lock: each file is replaced whole and the record last, and the record
 * holds every file's hash, so whatever a crash or two builds at once leave behind is either right or known to be stale.
 */

import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, parseJson } from "#protocol/json.ts";
import { BUILD_RECORD, changedSources, hashBytes, hashText, readBuildRecord } from "#system/build-record.ts";
import { readBytesIfPresent, readTextIfPresent, writeWhole } from "#system/files.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { HOSTS_CACHE, HOSTS_PREFIX, type OutputFile, SCRIPTS_IGNORE_FILE } from "../emit/files.ts";
import { foldersAbove, removeEmptyFolders } from "../install/folders.ts";
import { isBeingWritten } from "../install/litter.ts";
import { isCurrent } from "../install/plan.ts";
import type { Build, FullRecord } from "./build.ts";
import { compilerFingerprint } from "./fingerprint.ts";

/** The build's files that are written to `.opc/dist/`. */
export function distFiles({ files }: { files: readonly OutputFile[] }): OutputFile[] {
  return files.filter(({ path }) => !path.startsWith(HOSTS_PREFIX));
}

/** Whether a file of `.opc/dist/` is committed in a host's folder in its stead, so that a clone may lack it. */
export function isCommittedElsewhere(root: string, path: string): boolean {
  return path.startsWith("workflows/") && existsSync(join(root, SCRIPTS_IGNORE_FILE));
}

/** The build on disk, if it is just what compiling would give. */
export function readCurrentBuild(root: string): Build | undefined {
  const record = readBuildRecord(root) as FullRecord | undefined;
  if (record?.compiler !== compilerFingerprint() || changedSources(root, record).length > 0) return undefined;

  const cache = parseJson(readTextIfPresent(join(root, DIST_FOLDER, HOSTS_CACHE)) ?? "");
  if (!Array.isArray(cache)) return undefined;
  const contents = new Map<string, () => string>();
  for (const text of cache) contents.set(hashText(String(text)), () => String(text));
  for (const [path, hash] of Object.entries(record.outputs)) {
    if (path.startsWith(HOSTS_PREFIX)) continue;
    const present = textWithHash(join(root, DIST_FOLDER, path), hash);
    if (present === undefined) return undefined;
    contents.set(hash, present);
  }

  const files: OutputFile[] = [];
  for (const [path, hash] of Object.entries(record.outputs)) {
    const content = contents.get(hash);
    if (content === undefined) return undefined;
    const flags = { executable: record.executables.includes(path), local: record.local.includes(path) };
    files.push({
      path,
      get content() {
        return content();
      },
      hash,
      ...flags,
    });
  }
  const manifestFile = files.find(({ path }) => path === "manifest.json");
  if (!manifestFile) return undefined;
  files.push({ path: BUILD_RECORD, content: jsonFile(record), local: manifestFile.local });
  if (leftovers(root, files).length > 0) return undefined;

  const diagnostics = record.warnings.map(({ text: _, ...warning }) => warning);
  return { files, manifest: JSON.parse(manifestFile.content), diagnostics, texts: textsOf(record) };
}

/** Nothing if the file is missing or differs. Decoding costs more than hashing, so it waits until the text is used. */
function textWithHash(file: string, hash: string): (() => string) | undefined {
  const bytes = readBytesIfPresent(file);
  if (!bytes) return undefined;
  let decoded: string | undefined;
  const text = (): string => (decoded ??= new TextDecoder().decode(bytes));
  const matches = hashBytes(bytes) === hash;
  return matches || (!text().includes("\r\n") && hashText(text()) === hash) ? text : undefined;
}

/** Of each file, only the lines that have a warning. */
function textsOf({ warnings }: FullRecord): Map<string, string> {
  const files = new Map<string, string[]>(warnings.map(({ file }) => [file, []]));
  for (const { file, line, text } of warnings) (files.get(file) ?? [])[line - 1] = text;
  return new Map([...files].map(([file, lines]) => [file, lines.join("\n")]));
}

/** The paths, from the project root, that writing this build would change. With `committed`, only those in git. */
export function staleOutputs(root: string, build: Build, { committed = false } = {}): string[] {
  if (committed && !build.manifest.vendor) return [];
  const files = distFiles(build);
  // Another opc that builds the same bytes does not make them stale.
  const neutral = (path: string, text: string): string =>
    path === BUILD_RECORD ? text.replace(/"compiler": "\w*"/, "") : text;
  const differing = files.filter((file) => {
    const present = readTextIfPresent(join(root, DIST_FOLDER, file.path)) ?? "";
    return !isCurrent(neutral(file.path, present), { ...file, content: neutral(file.path, file.content) });
  });
  return [...differing.map(({ path }) => path), ...leftovers(root, files)]
    .filter((path) => !isCommittedElsewhere(root, path))
    .map((path) => `${DIST_FOLDER}/${path}`);
}

export function writeBuild(root: string, build: Build): void {
  const dist = join(root, DIST_FOLDER);
  const files = distFiles(build);
  // Hosts share most of their files with each other and with `.opc/dist/`, so each text is kept once.
  const texts = new Set(build.files.map(({ content }) => content));
  for (const { content } of files) texts.delete(content);
  const cache: OutputFile = { path: HOSTS_CACHE, content: JSON.stringify([...texts]) };
  for (const { path, content, executable } of files.toSpliced(-1, 0, cache)) {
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
  const built = new Set([HOSTS_CACHE, ...distFiles({ files }).map(({ path }) => path)]);
  const walk = (folder: string): string[] =>
    (existsSync(join(dist, folder)) ? readdirSync(join(dist, folder), { withFileTypes: true }) : []).flatMap(
      (entry) => {
        const path = folder + entry.name;
        if (entry.isDirectory()) return walk(`${path}/`);
        const isForeign = entry.name.startsWith(".") && !path.startsWith(HOSTS_PREFIX);
        return built.has(path) || isForeign || isBeingWritten(join(dist, path)) ? [] : [path];
      },
    );
  return walk("");
}
