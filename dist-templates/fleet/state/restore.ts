/** Lays a checkpoint out in a clone: HEAD, the files, the snapshots, open copies, and last the run's folder. */
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FOLDER } from "#runtime/runs/secrets.ts";
import { ARTIFACTS_FOLDER, runFolder } from "#runtime/runs/store.ts";
import { namesIn, writeWhole } from "#system/files.ts";
import { reserveFolder } from "#workspace/copies/location.ts";
import { makeCopy } from "#workspace/copies/step-copy.ts";
import { copyFile, look, removeFile } from "#workspace/git/disk.ts";
import { EVIDENCE_FOLDER } from "#workspace/git/own-files.ts";
import { findCommit, mergeBase } from "#workspace/git/repository.ts";
import { type Bytes, git, onDisk, tryGit } from "#workspace/git/run.ts";
import { openWorkspace, type Workspace, withScratch, writing } from "#workspace/git/store.ts";
import { STORED, type WorkState } from "./checkpoint.ts";
import type { StateRemote, StoredRun } from "./remote.ts";

/** Where a run goes. `tree` is `root`, or the run's own worktree. It must hold no edit that would be missed. */
interface Destination {
  root: string;
  tree: string;
}

/** Gives the folders of the copies, which lack their ignored files, as `tree` may. */
export async function restoreRun(
  remote: StateRemote,
  stored: StoredRun,
  work: WorkState,
  { root, tree }: Destination,
): Promise<string[]> {
  const { run, updated = "" } = stored.checkpoint.card;
  const workspace = await openWorkspace(tree);
  const { top, gitDir } = workspace.repository;
  await fetchCommits(remote, workspace, work);
  await moveHead(workspace, work, run, Date.parse(updated));
  return withScratch(workspace, async (scratch) => {
    await remote.checkOut(stored, scratch);
    const part = (name: string): string => join(scratch, name);
    layOver(top, part(STORED.files), work.deleted);
    if (existsSync(part(STORED.staged))) {
      await git({ cwd: top }, ["apply", "--cached", "--whitespace=nowarn", part(STORED.staged)]);
    }
    if (work.merging) writeWhole(join(gitDir, "MERGE_HEAD"), `${work.merging}\n`);
    for (const pack of namesIn(part(STORED.snapshots))) {
      const content = readFileSync(join(part(STORED.snapshots), pack), "latin1");
      await git(writing(workspace, part("no-index")), ["unpack-objects", "-q"], content);
    }
    for (const [from, to] of [
      [part(STORED.store), workspace.store],
      [part(STORED.evidence), join(tree, EVIDENCE_FOLDER)],
    ] as const) {
      if (existsSync(from)) cpSync(from, to, { recursive: true, force: false });
    }

    const copies: string[] = [];
    for (const { name, deleted } of work.copies) {
      const copy = await makeCopy(workspace, reserveFolder(tree, top, name));
      layOver(copy, join(part(STORED.copies), name), deleted);
      copies.push(copy);
    }
    placeRunFolder(part(STORED.run), runFolder(root, run));
    return copies;
  });
}

/** It gets its name only once it is whole. */
function placeRunFolder(from: string, to: string): void {
  const draft = join(to, "..", `.new-${Math.random().toString(36).slice(2)}`);
  cpSync(from, draft, { recursive: true, verbatimSymlinks: true });
  mkdirSync(join(draft, ARTIFACTS_FOLDER), { recursive: true });
  keepPrivate(draft);
  renameSync(draft, to);
}

/** Git keeps no permissions, and these files hold the credentials that the run's commands printed. */
export function keepPrivate(run: string): void {
  const folder = join(run, PRIVATE_FOLDER);
  if (existsSync(folder)) chmodSync(folder, 0o700);
  for (const name of namesIn(folder)) chmodSync(join(folder, name), 0o600);
}

/** The files below `folder`, if there is such a folder. */
export function filesBelow(folder: string, within: Bytes = ""): Bytes[] {
  if (!existsSync(folder)) return [];
  return readdirSync(onDisk(folder, within), "latin1").flatMap((entry) =>
    look(folder, within + entry)?.isDirectory() ? filesBelow(folder, `${within}${entry}/`) : within + entry,
  );
}

function layOver(folder: string, from: string, deleted: readonly Bytes[]): void {
  const isInside = (name: Bytes): boolean => !/(^|[\\/])(\.\.|\.git)([\\/]|$)/i.test(name);
  for (const name of deleted.filter(isInside)) removeFile(folder, name);
  for (const name of filesBelow(from)) {
    if (look(folder, name)?.isDirectory()) rmSync(onDisk(folder, name), { recursive: true });
    copyFile(from, folder, name);
  }
}

/** Only the project's commits enter its repository, and never a checkpoint's. */
async function fetchCommits(remote: StateRemote, { repository }: Workspace, work: WorkState): Promise<void> {
  const missing: string[] = [];
  for (const commit of new Set([work.source, work.head, work.merging ?? work.head])) {
    if (!(await findCommit(repository, commit))) missing.push(commit);
  }
  if (missing.length === 0) return;
  const options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
  await git({ cwd: repository.top }, [
    "-c",
    "protocol.version=2",
    "fetch",
    ...options,
    remote.scratch.folder,
    ...missing,
  ]);
}

async function moveHead({ repository }: Workspace, work: WorkState, run: string, storedAt: number): Promise<void> {
  const { head, ownCommits } = work;
  // Entries that are older than the run's own marks would not be read, and that machine's clock may be ahead.
  const env = { GIT_COMMITTER_DATE: `@${Math.floor(Math.max(Date.now(), storedAt || 0) / 1000)} +0000` };
  const options = { cwd: repository.top, env };
  await git(options, ["checkout", "--quiet", "--force", "--no-recurse-submodules", "--detach", head]);

  // The reflog is how a run tells its own commits from other people's, which are not judged as its change.
  const visit = (commit: string, why: string): Promise<Bytes> =>
    git(options, ["update-ref", "--no-deref", "-m", why, "HEAD", commit]);
  if (ownCommits[0] !== undefined) {
    await visit((await findCommit(repository, `${ownCommits[0]}^`)) ?? work.source, `checkout: moving to run ${run}`);
    for (const commit of ownCommits) await visit(commit, `commit: made by run ${run}`);
    await visit(head, `checkout: moving to run ${run}`);
  }

  // A branch here that has other commits stays as it is, and so does one that another worktree has.
  for (const branch of work.branch === undefined ? [] : [work.branch, `opc/${run}`]) {
    const present = await findCommit(repository, `refs/heads/${branch}`);
    if (present && present !== head && (await mergeBase(repository, present, [head])) !== present) continue;
    if (present !== head && (await tryGit(options, ["branch", "--force", "--", branch, head])).code !== 0) continue;
    if ((await tryGit(options, ["switch", "--quiet", "--no-recurse-submodules", "--", branch])).code === 0) break;
  }
  await updateSubmodules(repository.top);
}

export async function updateSubmodules(top: string): Promise<void> {
  if (!existsSync(join(top, ".gitmodules"))) return;
  await git({ cwd: top }, ["submodule", "update", "--quiet", "--init", "--recursive", "--checkout", "--force"]);
}
