/** Works out what installing or uninstalling would change. Nothing here writes. */

import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { HOOK_CACHE } from "#hooks/installed.ts";
import { jsonFile } from "#protocol/json.ts";
import { hashText } from "#system/build-record.ts";
import { readTextIfPresent } from "#system/files.ts";
import type { OutputFile } from "../emit/files.ts";
import { foldersAbove } from "./folders.ts";
import { type HookSettings, mergeHooks, settingsProblem, type Undo } from "./hook-settings.ts";
import { INSTALL_FORMAT, type InstallRecord, readRecord } from "./record.ts";
import { TARGETS, type Target } from "./targets.ts";

export type Change = { path: string } & (
  | { action: "add" | "update"; content: string; executable?: boolean; mode?: number }
  | { action: "remove" }
);

export interface Plan {
  target: Target;
  /** In an order that never leaves settings naming a script that is not there. */
  changes: Change[];
  /** To remove afterwards, where they are empty. */
  folders: string[];
  /** What is left alone, each with its cause and hint. */
  problems: string[];
  /** A problem keeps opc from doing anything for this target. */
  refused: boolean;
}

/** All that applying and reporting need, which a plan for git or GitHub has too. */
export type AnyPlan = Omit<Plan, "target"> & {
  target: Pick<Target, "title" | "settings"> & { id: string; afterwards: string | string[] };
};

export function builtFor(target: Target, build: readonly OutputFile[]): OutputFile[] {
  const prefix = `${target.source}/`;
  return build
    .filter(({ path }) => path.startsWith(prefix))
    .map((file) => ({ ...file, path: file.path.slice(prefix.length) }));
}

export function planInstall(root: string, target: Target, build: readonly OutputFile[]): Plan {
  const record = readRecord(root, target);
  if ("problem" in record) return refusal(target, record.problem);
  const built = builtFor(target, build);
  const entries = build.find(({ path }) => path === target.settings?.built);
  const settings = planSettings(root, target, JSON.parse(entries?.content ?? "{}"), record);
  if ("problem" in settings) return refusal(target, settings.problem);

  const others = recordsExcept(root, [target]);
  const copies = built.filter(({ path }) => path !== target.settings?.file);
  const [writes, problems]: [Change[], string[]] = [[], []];
  const files: InstallRecord["files"] = {};
  for (const file of copies) {
    const { path, content } = file;
    const present = readTextIfPresent(join(root, path));
    files[path] = file.hash ?? hashText(content);
    if (present === undefined) writes.push({ ...file, action: "add" });
    else if (isCurrent(present, file)) continue;
    else if (
      [files, record.files, ...others.map((other) => other.files)].some((all) => all[path] === hashText(present))
    ) {
      writes.push({ ...file, action: "update" });
    } else {
      const cause = path in record.files ? "was edited after opc wrote it" : "is not opc's";
      problems.push(
        `${path} ${cause}, so it was left alone. Move or delete it, then run \`opc install ${target.id}\`.`,
      );
      // With the old hash, the file counts as opc's again once the edit is undone.
      const before = record.files[path];
      if (before === undefined) delete files[path];
      else files[path] = before;
    }
  }

  const made = new Set([record, ...others].flatMap(({ folders }) => folders));
  const needed = new Set([...built.map(({ path }) => path), target.record].flatMap(foldersAbove));
  const folders = [...needed].filter((folder) => made.has(folder) || !existsSync(join(root, folder))).sort();
  const updated: InstallRecord = { format: INSTALL_FORMAT, files, folders, settings: settings.undo };
  const recorded = { path: target.record, content: jsonFile(updated) };
  const present = readTextIfPresent(join(root, target.record));
  if (present === undefined) writes.push({ ...recorded, action: "add" });
  else if (!isCurrent(present, recorded)) writes.push({ ...recorded, action: "update" });

  const removal = planRemovals(root, record, (path) => path in files || others.some((other) => path in other.files));
  return {
    target,
    changes: [...writes, ...settings.changes, ...removal.changes],
    folders: record.folders.filter((folder) => !needed.has(folder)),
    problems: [...problems, ...removal.problems],
    refused: false,
  };
}

/** `leaving` is every target of the same command: a file stays only for one that remains installed. */
export function planUninstall(root: string, target: Target, leaving: readonly Target[]): Plan {
  const record = readRecord(root, target);
  if ("problem" in record) return refusal(target, record.problem);
  const settings = planSettings(root, target, {}, record);
  if ("problem" in settings) return refusal(target, settings.problem);

  const staying = recordsExcept(root, leaving);
  const { changes, problems } = planRemovals(root, record, (path) => staying.some((other) => path in other.files));
  const unrecorded = [...(target.settings ? [`${target.settings.folder}/${HOOK_CACHE}`] : []), target.record];
  for (const path of unrecorded) if (existsSync(join(root, path))) changes.push({ path, action: "remove" });
  return { target, changes: [...settings.changes, ...changes], folders: record.folders, problems, refused: false };
}

function planSettings(
  root: string,
  { settings }: Target,
  wanted: HookSettings,
  record: InstallRecord,
): { changes: Change[]; undo?: Undo } | { problem: string } {
  if (!settings) return { changes: [] };
  const path = settings.file;
  if (statSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()) {
    return { problem: `${path} is a folder, so nothing was changed for this host. Move it and try again.` };
  }
  // Read as bytes, because a byte order mark must be given back.
  const bytes = existsSync(join(root, path)) ? readFileSync(join(root, path)) : undefined;
  const original = bytes?.toString();
  const problem = bytes && !isUtf8(bytes) ? "is not saved as UTF-8" : settingsProblem(original ?? "");
  if (problem) return { problem: `${path} ${problem}, so nothing was changed for this host. Fix it and try again.` };

  const { text, undo } = mergeHooks(original, wanted, settings.folder, record.settings);
  if (text === original) return { changes: [], undo };
  if (text === undefined) return { changes: [{ path, action: "remove" }], undo };
  return { changes: [{ path, action: bytes ? "update" : "add", content: text }], undo };
}

function planRemovals(
  root: string,
  record: InstallRecord,
  isNeeded: (path: string) => boolean,
): Pick<Plan, "changes" | "problems"> {
  const [changes, problems]: [Change[], string[]] = [[], []];
  for (const [path, hash] of Object.entries(record.files)) {
    const present = isNeeded(path) ? undefined : readTextIfPresent(join(root, path));
    if (present === undefined) continue;
    if (hashText(present) === hash) changes.push({ path, action: "remove" });
    else problems.push(`${path} was edited after opc wrote it, so it was left alone. Delete it if you do not need it.`);
  }
  return { changes, problems };
}

/** A checkout may have turned line endings into CRLF, which harms only a script. */
export function isCurrent(present: string, { content, executable }: OutputFile): boolean {
  return present === content || (!executable && present.replaceAll("\r\n", "\n") === content);
}

function recordsExcept(root: string, targets: readonly Target[]): InstallRecord[] {
  return TARGETS.filter(({ id }) => !targets.some((target) => target.id === id))
    .map((target) => readRecord(root, target))
    .filter((record): record is InstallRecord => !("problem" in record));
}

function refusal(target: Target, problem: string): Plan {
  return { target, changes: [], folders: [], problems: [problem], refused: true };
}
