/** Undoes a step. Whatever is taken off the disk is kept first, in a patch or beside it. */
import { join, posix } from "node:path";
import { OpcError } from "#system/errors.ts";
import { compare, type Difference, filesIn, type StoredFile, storedAmong } from "../git/diff.ts";
import { moveFile, obstacle, removeFile } from "../git/disk.ts";
import { type Bytes, listOf, records, terminated, tryGit } from "../git/run.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { type Workspace, withScratch, writing } from "../git/store.ts";
import { isMasked } from "../git/stray-files.ts";
import { SUBMODULE_MODE } from "../git/survey.ts";
import { checkOut } from "./checkout.ts";
import { type Checkpoint, readCheckpoint } from "./checkpoint.ts";
import { type HeadMove, keepCommits } from "./commits.ts";
import { type ExactFile, readExact, sameFile, writeExact } from "./exact-file.ts";
import { removeNewFolders, restoreFolders } from "./folders.ts";
import { ignoredWork, isSource, listFolder, wasListed } from "./ignored-files.ts";
import { copyAside, keepAsPatch, setAside } from "./patch.ts";

interface RestoreRequest {
  snapshot: string;
  /** A script that opc 0.1 built takes none. Its files come back as git would check them out. */
  checkpoint?: string;
  patch: string;
  /** How the step's own commands moved HEAD. Without this, no commit is anybody else's. */
  ownMoves?: HeadMove[];
}

/** Puts the files back, and keeps what that undoes in `patch`. Gives notices. Safe to repeat. */
export async function restore(workspace: Workspace, request: RestoreRequest): Promise<string[]> {
  const { snapshot, checkpoint, patch, ownMoves } = request;
  if (checkpoint === undefined) {
    await undoChange(workspace, snapshot, patch);
    return [];
  }
  const saved = readCheckpoint(workspace.store, checkpoint);
  const kept = ownMoves ? await keepCommits(workspace, saved, ownMoves) : { snapshot, names: new Set<Bytes>() };
  for (const name of kept.names) saved.files.delete(name);

  await undoChange(workspace, kept.snapshot, patch, saved);
  await undoWhatGitMisses(workspace, saved, patch);
  const tracked = await filesIn(workspace, kept.snapshot);
  const now = listFolder(workspace.folder, new Set(tracked.map(({ name }) => name)));
  for (const name of ignoredWork(saved, now).added) {
    if (!kept.names.has(name) && isSource(workspace.folder, name)) setAside(workspace, patch, name);
  }
  removeNewFolders(workspace.folder, saved, now);
  restoreFolders(workspace.folder, saved, kept.names);
  if (kept.names.size === 0) return [];
  return [`What was committed or checked out during the step was not undone with it: ${listOf([...kept.names])}.`];
}

/** Undoes what a snapshot shows. */
async function undoChange(workspace: Workspace, snapshot: string, patch: string, saved?: Checkpoint): Promise<void> {
  // Ignore rules go back first, and alone. Under changed rules, a file that was there all along would look new.
  const restoredRules = new Set<Bytes>();
  for (;;) {
    const now = await snapshotOf(workspace);
    const differences = await compare(workspace, snapshot, now);
    const { undoable, lost } = await sort(workspace, differences, saved);
    const rules = undoable.filter(({ name }) => posix.basename(name) === ".gitignore" && !restoredRules.has(name));
    // An outer rule can hide a whole folder, with the rules inside it.
    const outermost = Math.min(...rules.map(depth));
    const undone = rules.length > 0 ? rules.filter((rule) => depth(rule) === outermost) : undoable;
    await keepAsPatch(workspace, patch, { from: snapshot, to: now, differences, undone });
    await putBack(workspace, planFor(undone, saved), patch);
    if (rules.length === 0) {
      if (lost.length > 0) throw cannotRestore(lost);
      return;
    }
    for (const { name } of undone) restoredRules.add(name);
  }
}

/** Undoes changes to permissions, and to the bytes that filters and line-ending rules hide. */
async function undoWhatGitMisses(workspace: Workspace, saved: Checkpoint, patch: string): Promise<void> {
  const exact: Plan["exact"] = [];
  for (const [name, before] of saved.files) {
    const now = readExact(workspace, name, before);
    if (sameFile(before, now) || isMasked(workspace.folder, name)) continue;
    if (now && now.id !== before.id) copyAside(workspace, patch, name);
    exact.push([name, before]);
  }
  await putBack(workspace, { removed: [], exact, checkedOut: [] }, patch);
}

const depth = ({ name }: Difference): number => name.split("/").length;

async function sort(
  workspace: Workspace,
  differences: Difference[],
  saved?: Checkpoint,
): Promise<Record<"undoable" | "lost", Difference[]>> {
  const files = differences.filter(
    ({ name, before, after }) => (before ?? after)?.mode !== SUBMODULE_MODE && !isMasked(workspace.folder, name),
  );
  const added = files.filter(({ before }) => !before).map(({ name }) => name);
  // An ignored file that the step brought into view, as `git add --force` does, may be older than the snapshot.
  const older = saved ? new Set(added.filter((name) => wasIgnored(saved, name))) : await ignoredAmong(workspace, added);
  const stored = await storedAmong(
    workspace,
    files.map(({ before }) => before),
  );
  const isLost = ({ name, before }: Difference): boolean =>
    !!before && !stored.has(before.id) && !saved?.files.has(name);
  return { undoable: files.filter((file) => !isLost(file) && !older.has(file.name)), lost: files.filter(isLost) };
}

function wasIgnored(saved: Checkpoint, name: Bytes): boolean {
  return !saved.folders.has(name) && wasListed(saved, name);
}

async function ignoredAmong(workspace: Workspace, names: Bytes[]): Promise<Set<Bytes>> {
  if (names.length === 0) return new Set();
  const options = writing(workspace, join(workspace.store, "scratch/no-index"));
  const input = terminated(names.map((name) => `./${name}`));
  const { stdout } = await tryGit(options, ["check-ignore", "-z", "--no-index", "--stdin"], input);
  return new Set(records(stdout.toString("latin1")).map((name) => name.slice("./".length)));
}

interface Plan {
  removed: Bytes[];
  exact: [Bytes, ExactFile][];
  /** Files that no checkpoint has. */
  checkedOut: StoredFile[];
}

function planFor(undone: Difference[], saved?: Checkpoint): Plan {
  const plan: Plan = { removed: [], exact: [], checkedOut: [] };
  for (const { name, before } of undone) {
    const exact = saved?.files.get(name);
    if (!before) plan.removed.push(name);
    else if (exact) plan.exact.push([name, exact]);
    else plan.checkedOut.push({ name, version: before });
  }
  return plan;
}

function putBack(workspace: Workspace, { removed, exact, checkedOut }: Plan, patch: string): Promise<void> {
  const { folder } = workspace;
  return withScratch(workspace, async (scratch) => {
    const ready = await checkOut(workspace, checkedOut, scratch);
    await writeExact(workspace, exact, ready);
    for (const name of removed) removeFile(folder, name);
    for (const name of [...exact.map(([name]) => name), ...checkedOut.map(({ name }) => name)]) {
      const inTheWay = obstacle(folder, name);
      if (inTheWay !== undefined) setAside(workspace, patch, inTheWay);
      moveFile(ready, folder, name);
    }
  });
}

function cannotRestore(lost: Difference[]): OpcError {
  return new OpcError(
    "not-restored",
    `These files could not be put back, because opc has no copy of them: ${listOf(lost.map(({ name }) => name))}. ` +
      "They were left as they are, and the rest was restored. Put them back yourself, or have git ignore them.",
  );
}
