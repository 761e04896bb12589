import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { OpcError } from "#system/errors.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { checkOut } from "../checkpoints/checkout.ts";
import {
  compare,
  type Difference,
  isBinary,
  isRegular,
  readContents,
  type StoredFile,
  sameVersion,
  type Version,
} from "../git/diff.ts";
import { copyFile, look, moveFile, obstacle, removeFile } from "../git/disk.ts";
import { type Bytes, fromBytes, git, gitFailure, records, tryGit } from "../git/run.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { reading, type Workspace, withScratch } from "../git/store.ts";
import { openCopy, removeCopy } from "./step-copy.ts";

interface Plan {
  removed: Bytes[];
  /** Taken from the worktree as they are. */
  copied: Bytes[];
  /** Both sides changed these. */
  merged: StoredFile[];
}

/** How far a merge has come. An attempt that follows a crash plans anew, since the files may have been edited. */
interface Progress {
  format: 1;
  /** The results of earlier attempts, which must not be merged a second time. */
  merged: StoredFile[];
  /** Only the worktree is left to remove. Without this, one that is gone was lost. */
  done: boolean;
}

interface MergeRequest {
  root: string;
  target: Workspace;
  worktree: string;
  /** What the worktree held before its work began. */
  snapshot: string;
  progressFile: string;
}

/** Brings a worktree's changes into `target` and removes it, or changes nothing and gives the paths that conflict. */
export async function mergeWorktree(request: MergeRequest): Promise<string[]> {
  const { root, target, worktree, snapshot, progressFile } = request;
  const written = readTextIfPresent(progressFile);
  const earlier: Progress = written ? JSON.parse(written) : { format: 1, merged: [], done: false };
  refuseNewer(earlier, 1, progressFile, "merge");
  if (!earlier.done) {
    const source = await openCopy(root, worktree);
    await refuseOutsideEdits(source);
    const { plan, conflicts } = await planMerge(source, target, snapshot, earlier.merged);
    if (conflicts.length > 0) return conflicts.map(fromBytes);
    const progress = { ...earlier, merged: [...earlier.merged, ...plan.merged] };
    writeWhole(progressFile, JSON.stringify(progress));
    await carryOut(plan, worktree, target);
    writeWhole(progressFile, JSON.stringify({ ...progress, done: true }));
  }
  removeCopy(root, worktree);
  return [];
}

async function planMerge(
  source: Workspace,
  target: Workspace,
  base: string,
  mergedBefore: StoredFile[],
): Promise<{ plan: Plan; conflicts: Bytes[] }> {
  const [ours, theirs] = await Promise.all([snapshotOf(target), snapshotOf(source)]);
  const changedHere = new Map((await compare(source, base, ours)).map((difference) => [difference.name, difference]));
  const plan: Plan = { removed: [], copied: [], merged: [] };
  const conflicts: Bytes[] = [];
  for (const there of await compare(source, base, theirs)) {
    const { name } = there;
    const here = changedHere.get(name);
    if (here) {
      if (sameVersion(here.after, there.after)) continue;
      if (mergedBefore.some((file) => file.name === name && sameVersion(file.version, here.after))) continue;
      const version = await mergeFile(source, here, there);
      if (version) plan.merged.push({ name, version });
      else conflicts.push(name);
    } else if (!there.after) {
      // A file that is still there was only untracked and ignored, as one does with a .env.
      if (!isFileAt(source, name)) plan.removed.push(name);
    }
    // A file in the way that no snapshot holds is an ignored one, of which there is no copy.
    else if (!there.before && isFileAt(target, name)) conflicts.push(name);
    else plan.copied.push(name);
  }
  const leaving = new Set(plan.removed);
  const blocked = plan.copied.filter((name) => obstacle(target.folder, name, leaving) !== undefined);
  return { plan, conflicts: [...conflicts, ...blocked] };
}

function isFileAt({ folder }: Workspace, name: Bytes): boolean {
  return look(folder, name)?.isDirectory() === false;
}

async function mergeFile(source: Workspace, here: Difference, there: Difference): Promise<Version | undefined> {
  const [base, ours, theirs] = [there.before, here.after, there.after];
  if (!isRegular(base) || !isRegular(ours) || !isRegular(theirs)) return undefined;
  const mode = theirs.mode === base.mode ? ours.mode : theirs.mode;
  if (theirs.id === base.id || theirs.id === ours.id) return { mode, id: ours.id };

  const ids = [ours.id, base.id, theirs.id];
  const contents = await readContents(source, ids);
  return withScratch(source, async (scratch) => {
    const files: string[] = [];
    for (const id of ids) {
      const content = contents.get(id);
      if (!content || (isBinary(content) && ours.id !== base.id)) return undefined;
      files.push(join(scratch, String(files.length)));
      writeFileSync(join(scratch, String(files.length - 1)), content);
    }
    const place = reading(source);
    if (ours.id !== base.id) {
      const args = ["merge-file", "--quiet", ...files];
      const result = await tryGit(place, args);
      if (result.code > 127) throw gitFailure(args, result);
      if (result.code > 0) return undefined;
    }
    // The worktree's own objects go with it, so the result is stored without regard to them.
    const alone = { ...place, env: { ...place.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: "" } };
    const result = join(scratch, ours.id === base.id ? "2" : "0");
    return { mode, id: (await git(alone, ["hash-object", "-w", "--no-filters", result])).trim() };
  });
}

function carryOut({ removed, copied, merged }: Plan, worktree: string, target: Workspace): Promise<void> {
  return withScratch(target, async (scratch) => {
    const ready = await checkOut(target, merged, scratch);
    const names = [...copied.filter((name) => copyFile(worktree, ready, name)), ...merged.map(({ name }) => name)];
    for (const name of removed) removeFile(target.folder, name);
    for (const name of names) moveFile(ready, target.folder, name);
  });
}

/** Snapshots hold only the project's folder, so edits beside it would be removed with the worktree. */
async function refuseOutsideEdits({ folder, repository }: Workspace): Promise<void> {
  if (repository.prefix === "") return;
  const args = ["status", "--porcelain", "-z", "--no-renames", "--", ".", `:(exclude,literal)${repository.prefix}`];
  const edited = records(await git({ cwd: repository.top }, args)).map((entry) => fromBytes(entry.slice("XY ".length)));
  if (edited.length === 0) return;
  throw new OpcError(
    "worktree",
    `The worktree ${folder} has edits outside the project's folder, which opc does not merge: ${edited.join(", ")}. ` +
      "Copy what you need from them, undo them there, and try again.",
  );
}
