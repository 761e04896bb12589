/** Works out what installing or uninstalling would change. Nothing here writes. */

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { jsonFile } from "#protocol/json.ts";
import { hashText } from "#system/build-record.ts";
import { readTextIfPresent } from "#system/files.ts";
import type { OutputFile } from "../emit/files.ts";
import { foldersAbove } from "./folders.ts";
import { foldersOfKilledInstall, litterOf, oldLitterOf } from "./litter.ts";
import { INSTALL_FORMAT, type Installed, type InstallRecord, readInstalled, recordPaths } from "./record.ts";
import { hashIgnoringFormat, hasSameFrontMatter } from "./reformatted.ts";
import { planSharedFiles } from "./shared-files.ts";
import { TARGETS, type Target } from "./targets.ts";

export type Change = {
  path: string;
  /** git ignores the file. */
  local?: boolean;
  /** The file is the person's too, so it keeps its mode, and a link stays a link. */
  shared?: boolean;
} & ({ action: "add" | "update"; content: string; executable?: boolean; mode?: number } | { action: "remove" });

export interface Plan {
  target: Target;
  /** In an order that never leaves settings naming a script that is not there. */
  changes: Change[];
  /** An empty file where the host's folder must go, as a sandbox leaves one. It is removed first. */
  placeholder?: string;
  /** A record of all that the changes will make, which is kept on disk while they are made. */
  pending?: { path: string; content: string };
  /** To remove afterwards, where they are empty. */
  folders: string[];
  /** What is left alone, each with its cause and hint. */
  problems: string[];
  /** A problem keeps opc from doing anything for this target. */
  refused: boolean;
}

/** All that applying and reporting need, which a plan for git or GitHub has too. */
export type AnyPlan = Omit<Plan, "target"> & { target: { id: string; title: string; afterwards: string | string[] } };

/** A build's files for this target, with their paths from the project root. */
export function builtFor(target: Target, build: readonly OutputFile[]): OutputFile[] {
  const prefix = `${target.source}/`;
  return build
    .filter(({ path }) => path.startsWith(prefix))
    .map((file) => ({ ...file, path: file.path.slice(prefix.length) }));
}

export function planInstall(root: string, target: Target, build: readonly OutputFile[]): Plan {
  const inTheWay = statSync(join(root, target.folder), { throwIfNoEntry: false });
  if (inTheWay?.isFile() && inTheWay.size > 0) {
    return refusal(target, `${target.folder} is a file, so nothing was changed for this host. Move it and try again.`);
  }
  const placeholder = inTheWay?.isFile() ? target.folder : undefined;
  const installed = readInstalled(root, target);
  if ("problem" in installed) return refusal(target, installed.problem);
  const built = builtFor(target, build);
  const contentOf = (path?: string): string | undefined => built.find((file) => file.path === path)?.content;
  const wanted = {
    hooks: JSON.parse(contentOf(target.settingsFile) ?? "{}"),
    ignoreRules: contentOf(target.ignoreFile) ?? "",
  };
  const shared = planSharedFiles(root, target, wanted, installed.settings);
  if ("problem" in shared) return refusal(target, shared.problem);

  const others = installedExcept(root, [target]);
  const copies = built
    .filter(({ path }) => path !== target.settingsFile && path !== target.ignoreFile)
    .map((file) => planCopy(root, target, file, installed, others));
  const keeps = new Set(copies.filter(({ hash }) => hash).map(({ path }) => path));
  const removal = planRemovals(root, installed, (path) => keeps.has(path) || isRecordedIn(others, path));

  const paths = recordPaths(target);
  const made = new Set([installed, ...others].flatMap(({ folders }) => folders));
  for (const folder of foldersOfKilledInstall(root, target)) made.add(folder);
  if (placeholder) made.add(placeholder);
  const foldersFor = (files: readonly { path: string }[]): string[] =>
    [...new Set(files.flatMap(({ path }) => foldersAbove(path)))]
      .filter((folder) => made.has(folder) || !existsSync(join(root, folder)))
      .sort();
  const committedCopies = copies.filter(({ local }) => !local);
  const localCopies = copies.filter(({ local }) => local);
  const committedFolders = foldersFor([...built.filter(({ local }) => !local), { path: paths.committed }]);
  const localFolders = foldersFor(localCopies);
  const folders = [...committedFolders, ...localFolders];

  const committedRecord = recordOf(committedCopies, committedFolders, shared.undo);
  const localRecord = localCopies.length > 0 ? recordOf(localCopies, localFolders) : undefined;
  const changes = [
    ...shared.ignores,
    ...copies.flatMap(({ change }) => change ?? []),
    ...removal.changes,
    ...planRecord(root, paths.local, localRecord).map((change) => ({ ...change, local: true })),
    ...planRecord(root, paths.committed, committedRecord),
    ...planRecord(root, paths.earlier, undefined),
    ...oldLitterOf(root, target, keeps).map((path): Change => ({ path, action: "remove", local: true })),
    ...shared.settings,
  ];
  const isInterrupted = existsSync(join(root, paths.pending));
  const pending = { path: paths.pending, content: recordOf(copies, [...folders, ...installed.folders], shared.undo) };
  return {
    target,
    changes,
    placeholder,
    pending: changes.length > 0 || isInterrupted ? pending : undefined,
    folders: installed.folders.filter((folder) => !folders.includes(folder)),
    problems: [...copies.flatMap(({ problem }) => problem ?? []), ...removal.problems],
    refused: false,
  };
}

/** `leaving` is every target of the same command: a file stays only for one that remains installed. */
export function planUninstall(root: string, target: Target, leaving: readonly Target[]): Plan {
  const installed = readInstalled(root, target);
  if ("problem" in installed) return refusal(target, installed.problem);
  const shared = planSharedFiles(root, target, { hooks: {}, ignoreRules: "" }, installed.settings);
  if ("problem" in shared) return refusal(target, shared.problem);

  const staying = installedExcept(root, leaving);
  const removal = planRemovals(root, installed, (path) => isRecordedIn(staying, path));
  const changes = [
    ...shared.settings,
    ...removal.changes,
    ...shared.ignores,
    ...litterOf(root, target, installed.hashes.keys()).map((path): Change => ({ path, action: "remove" })),
    ...Object.values(recordPaths(target)).flatMap((path) => planRecord(root, path, undefined)),
  ];
  const folders = [...installed.folders, ...foldersOfKilledInstall(root, target)];
  return { target, changes, folders, problems: removal.problems, refused: false };
}

/** What becomes of one built file. */
interface Copy {
  path: string;
  local?: boolean;
  /** What to record. A file that is not opc's has neither. */
  hash?: string;
  reformattedHash?: string;
  change?: Change;
  problem?: string;
}

function planCopy(root: string, target: Target, file: OutputFile, installed: Installed, others: Installed[]): Copy {
  const { path, local, content, hash = hashText(content) } = file;
  const copy = { path, local, hash, reformattedHash: local ? undefined : hashIgnoringFormat(path, content) };
  const present = readTextIfPresent(join(root, path));
  if (present === undefined) return { ...copy, change: { ...file, action: "add" } };
  if (isCurrent(present, file)) return copy;

  const recorded = installed.hashes.get(path) ?? [];
  const sameButForFormat = copy.reformattedHash && copy.reformattedHash === hashIgnoringFormat(path, present);
  const stillWorks = !hasHarmfulLineEnds(present, file) && hasSameFrontMatter(content, present);
  if (sameButForFormat && stillWorks && recorded.includes(hash)) return copy;
  const known = [hash, ...recorded, ...others.flatMap(({ hashes }) => hashes.get(path) ?? [])];
  if (sameButForFormat || isUnedited(path, present, known)) return { ...copy, change: { ...file, action: "update" } };

  const cause = recorded.length > 0 ? "was edited after opc wrote it" : "is not opc's";
  const problem = `${path} ${cause}, so it was left alone. Move or delete it, then run \`opc install ${target.id}\`.`;
  // With the old hashes, the file counts as opc's again once the edit is undone.
  return { path, local, hash: recorded[0], reformattedHash: recorded[1], problem };
}

function planRemovals(
  root: string,
  { hashes, local }: Installed,
  isNeeded: (path: string) => boolean,
): Pick<Plan, "changes" | "problems"> {
  const changes: Change[] = [];
  const problems: string[] = [];
  for (const [path, known] of hashes) {
    const present = isNeeded(path) ? undefined : readTextIfPresent(join(root, path));
    if (present === undefined) continue;
    if (isUnedited(path, present, known)) changes.push({ path, action: "remove", local: local.has(path) });
    else problems.push(`${path} was edited after opc wrote it, so it was left alone. Delete it if you do not need it.`);
  }
  return { changes, problems };
}

function recordOf(copies: readonly Copy[], folders: string[], settings?: InstallRecord["settings"]): string {
  const byPath = (key: "hash" | "reformattedHash"): Record<string, string> =>
    Object.fromEntries(copies.flatMap((copy) => (copy[key] ? [[copy.path, copy[key]]] : [])));
  const files = byPath("hash");
  const reformatted = byPath("reformattedHash");
  const record: InstallRecord = { format: INSTALL_FORMAT, files, reformatted, folders, settings };
  return jsonFile(record);
}

/** Without `content`, there is to be no such record. */
function planRecord(root: string, path: string, content: string | undefined): Change[] {
  const present = readTextIfPresent(join(root, path));
  if (content === undefined) return present === undefined ? [] : [{ path, action: "remove" }];
  if (present === undefined) return [{ path, action: "add", content }];
  return isCurrent(present, { path, content }) ? [] : [{ path, action: "update", content }];
}

function isUnedited(path: string, present: string, known: readonly string[]): boolean {
  return known.includes(hashText(present)) || known.includes(hashIgnoringFormat(path, present) ?? "");
}

/** A checkout may have turned line endings into CRLF, which harms only a script. */
function hasHarmfulLineEnds(present: string, { executable = false }: OutputFile): boolean {
  return executable && present.includes("\r\n");
}

export function isCurrent(present: string, file: OutputFile): boolean {
  if (present === file.content) return true;
  return !hasHarmfulLineEnds(present, file) && present.replaceAll("\r\n", "\n") === file.content;
}

function isRecordedIn(all: readonly Installed[], path: string): boolean {
  return all.some(({ hashes }) => hashes.has(path));
}

function installedExcept(root: string, targets: readonly Target[]): Installed[] {
  return TARGETS.filter(({ id }) => !targets.some((target) => target.id === id))
    .map((target) => readInstalled(root, target))
    .filter((installed): installed is Installed => !("problem" in installed));
}

function refusal(target: Target, problem: string): Plan {
  return { target, changes: [], folders: [], problems: [problem], refused: true };
}
