/** Brings the work of a step's copy into the files that it was made from. It goes by the bytes on disk. */
import { chmodSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { OpcError } from "#system/errors.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { type ExactFile, isLink, readContent, readExact, sameFile } from "../checkpoints/exact-file.ts";
import { isSource } from "../checkpoints/ignored-files.ts";
import { asideFolder, copyAside } from "../checkpoints/patch.ts";
import { copyFile, look, makeParent, moveFile, obstacle, removeFile } from "../git/disk.ts";
import { mergeText } from "../git/merge-text.ts";
import { type Bytes, fromBytes, listOf, onDisk } from "../git/run.ts";
import { type Workspace, withScratch } from "../git/store.ts";
import { isMasked, whyLeftOut } from "../git/stray-files.ts";
import { LARGE_FILE_BYTES } from "../git/survey.ts";
import { openCopy, removeCopy } from "./step-copy.ts";
import { type Edit, editsBesideProject, type Start, type Work, workIn } from "./work.ts";

/** How far a merge has come. An attempt that follows a crash plans anew, since the files may have been edited. */
interface Progress {
  format: 1;
  /** The results of earlier attempts, which must not be merged a second time. */
  merged: { name: Bytes; version: { id: string } }[];
  /** Only the copy is left to remove. Without this, one that is gone was lost. */
  done: boolean;
  notices?: string[];
}

interface MergeRequest extends Start {
  root: string;
  target: Workspace;
  copy: string;
  progressFile: string;
  /** Ignored files that are not merged are kept beside this. */
  patch: string;
}

/** The two sides, and the folder in which the files to be written are made ready. */
type Trees = Record<"source" | "target" | "ready", Workspace>;

type Plan = Record<"removed" | "written" | "conflicts", Bytes[]> & Pick<Progress, "merged">;

/** Merges a copy and removes it, or changes nothing and gives the paths that conflict. */
export async function mergeCopy(request: MergeRequest): Promise<{ conflicts: string[]; notices: string[] }> {
  const { root, target, copy, progressFile } = request;
  const written = readTextIfPresent(progressFile);
  const progress: Progress = written ? JSON.parse(written) : { format: 1, merged: [], done: false };
  refuseNewer(progress, 1, progressFile, "merge");
  const save = (): void => writeWhole(progressFile, JSON.stringify(progress));
  if (!progress.done) {
    const source = await openCopy(root, copy);
    await refuseEditsBesideProject(source);
    const work = await workIn(source, request);
    if (source.unreadable.size > 0) throw cannotRead(source);
    const conflicts = await withScratch(target, async (scratch) => {
      const trees = { source, target, ready: { ...target, folder: scratch } };
      const plan = await planMerge(trees, work.edits, progress.merged);
      if (plan.conflicts.length > 0) return plan.conflicts;
      progress.merged.push(...plan.merged);
      save();
      const folders = work.folders.filter(({ name, isNew }) => !(isNew && look(target.folder, name)));
      for (const name of plan.removed) removeFile(target.folder, name);
      for (const name of plan.written) moveFile(scratch, target.folder, name);
      progress.notices = mergeIgnored(trees, work.ignored, request.patch);
      setPermissions(target.folder, folders);
      return [];
    });
    if (conflicts.length > 0) return { conflicts: conflicts.map(fromBytes), notices: [] };
    progress.done = true;
    save();
  }
  removeCopy(root, copy);
  return { conflicts: [], notices: progress.notices ?? [] };
}

async function planMerge(trees: Trees, edits: Edit[], mergedBefore: Progress["merged"]): Promise<Plan> {
  const { source, target, ready } = trees;
  const plan: Plan = { removed: [], written: [], conflicts: [], merged: [] };
  for (const edit of edits) {
    const { name, before, after } = edit;
    if (isMasked(target.folder, name) || whyLeftOut(target.folder, name) === "unreadable") {
      plan.conflicts.push(name);
      continue;
    }
    const isPlaceholder = !before && whyLeftOut(target.folder, name) === "placeholder";
    const ours = isPlaceholder ? undefined : readExact(target, name);
    if (sameFile(ours, after) || (!before && ours?.id === after?.id)) continue;
    if (sameFile(ours, before)) {
      if (copyFile(source.folder, ready.folder, name)) plan.written.push(name);
      else plan.removed.push(name);
      continue;
    }
    if (
      mergedBefore.some(
        (file) => file.name === name && file.version.id === ours?.id && ours.mode === modeOf(edit, ours),
      )
    )
      continue;
    const id = await mergeFile(trees, edit, ours);
    if (id === undefined) plan.conflicts.push(name);
    else {
      plan.written.push(name);
      plan.merged.push({ name, version: { id } });
    }
  }
  const leaving = new Set(plan.removed);
  const blocked = plan.written.filter((name) => obstacle(target.folder, name, leaving) !== undefined);
  return { ...plan, conflicts: [...plan.conflicts, ...blocked] };
}

/** Each permission is as the side that changed it has it. */
function modeOf({ before, after }: Edit, ours: ExactFile): number {
  const changed = (before?.mode ?? 0) ^ (after?.mode ?? 0);
  return (ours.mode & ~changed) | ((after?.mode ?? 0) & changed);
}

/** Makes ready a file that both sides changed, and gives its id. Nothing if they conflict. */
async function mergeFile({ source, target, ready }: Trees, edit: Edit, ours?: ExactFile): Promise<string | undefined> {
  const { name, before: base, after: theirs } = edit;
  if (!base || !ours || !theirs || [base, ours, theirs].some(isLink)) return undefined;
  if (theirs.id === base.id || theirs.id === ours.id) copyFile(target.folder, ready.folder, name);
  else if (ours.id === base.id) copyFile(source.folder, ready.folder, name);
  else {
    if ([base, ours, theirs].some(({ size }) => size > LARGE_FILE_BYTES)) return undefined;
    const read = ({ folder }: Workspace): Buffer => readFileSync(onDisk(folder, name));
    const merged = await mergeText(source, [read(target), await readContent(source, base), read(source)]);
    if (!merged) return undefined;
    makeParent(ready.folder, name);
    writeFileSync(onDisk(ready.folder, name), merged);
  }
  const id = readExact(ready, name)?.id;
  chmodSync(onDisk(ready.folder, name), modeOf(edit, ours) & 0o7777);
  return id;
}

/** New source is merged where its name is free. Other ignored work is kept aside, and replaces nothing. Gives notices. */
function mergeIgnored({ source, target, ready }: Trees, { added, changed }: Work["ignored"], patch: string): string[] {
  const isReadable = ({ folder }: Workspace, name: Bytes): boolean => whyLeftOut(folder, name) === undefined;
  const isFree = (name: Bytes): boolean => !look(target.folder, name) && obstacle(target.folder, name) === undefined;
  const isThere = (name: Bytes): boolean =>
    isReadable(target, name) && readExact(source, name)?.id === readExact(target, name)?.id;
  const merged = new Set(added.filter((name) => isSource(source.folder, name) && isFree(name)));
  const left = [...added, ...changed].filter((name) => !merged.has(name) && isReadable(source, name) && !isThere(name));
  // It may be built from files that differ here, so a build tool must not take it for newer than they are.
  const longAgo = new Date("2000-01-01");
  for (const name of merged) {
    copyFile(source.folder, ready.folder, name);
    utimesSync(onDisk(ready.folder, name), longAgo, longAgo);
    moveFile(ready.folder, target.folder, name);
  }
  for (const name of left) copyAside(source, patch, name);

  const notices: string[] = [];
  if (merged.size > 0) {
    notices.push(
      `Merged, but ignored by git, so no scan or reviewer saw them and no commit will hold them: ${listOf([...merged])}.`,
    );
  }
  if (left.length > 0)
    notices.push(`Ignored by git and not merged: ${listOf(left)}. They are in ${asideFolder(patch)}`);
  return notices;
}

function setPermissions(root: string, folders: Work["folders"]): void {
  for (const { name, mode } of folders.toReversed()) {
    if (look(root, name)?.isDirectory()) chmodSync(onDisk(root, name), mode);
  }
}

async function refuseEditsBesideProject(source: Workspace): Promise<void> {
  const edited = await editsBesideProject(source);
  if (edited.length === 0) return;
  throw new OpcError(
    "worktree",
    `The copy ${source.folder} has edits outside the project's folder, which opc does not merge: ${listOf(edited)}. ` +
      "Take what you need from them, undo them there, and try again.",
  );
}

function cannotRead({ folder, unreadable }: Workspace): OpcError {
  const message = `opc cannot read ${listOf([...unreadable])} in the copy ${folder}. Make that readable or remove it, and try again.`;
  return new OpcError("worktree", message);
}
