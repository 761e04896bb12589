/** `opc push` and `opc pull`. A run is in one place at a time: in one clone, on one worker, or on the state remote alone. */
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { JOURNAL_FILE } from "#runtime/journal/journal.ts";
import { currentActor } from "#runtime/runs/actor.ts";
import { Run } from "#runtime/runs/run.ts";
import { runExists, runFolder } from "#runtime/runs/store.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { holdWriteLock } from "#runtime/runs/write-lock.ts";
import { OpcError } from "#system/errors.ts";
import { namesIn, readTextIfPresent, writeWhole } from "#system/files.ts";
import { PUSHED_FOLDER, prepareRunsFolder } from "#system/project.ts";
import { endServices } from "#system/service-records.ts";
import { readExact } from "#workspace/checkpoints/exact-file.ts";
import { reserveFolder } from "#workspace/copies/location.ts";
import { addWorktree } from "#workspace/copies/own-worktree.ts";
import { removeCopy } from "#workspace/copies/step-copy.ts";
import { handWorktreeTo, stepCopiesOf } from "#workspace/copy-folders.ts";
import { look, parents, removeFile } from "#workspace/git/disk.ts";
import { findCommit } from "#workspace/git/repository.ts";
import { type Bytes, git, listOf, onDisk, records, tryGit } from "#workspace/git/run.ts";
import { openWorkspace, type Workspace } from "#workspace/git/store.ts";
import { FLEET_FOLDER, type Fleet, unknownRun, withRemote } from "./fleet.ts";
import { Capture } from "./state/capture.ts";
import { beforeDelivery, cardOf } from "./state/card.ts";
import { CHECKPOINT_FORMAT, type Checkpoint, type RunCard, STORED, type WorkState } from "./state/checkpoint.ts";
import { findEdits } from "./state/edits.ts";
import { recordMessage } from "./state/inbox.ts";
import type { StateRemote, StoredRun } from "./state/remote.ts";
import { restoreRun } from "./state/restore.ts";

function cloneId(root: string): string {
  const file = join(root, FLEET_FOLDER, "clone-id");
  prepareRunsFolder(root);
  if (!existsSync(file)) writeWhole(file, randomUUID());
  return readTextIfPresent(file) ?? "";
}

const pushedFolder = (root: string, id: string): string => join(root, PUSHED_FOLDER, id);

/** A push that was cut off has set the run aside, although the remote never got it. */
function takeBack(root: string, id: string, stored: StoredRun | undefined): boolean {
  const isOurs = !stored || stored.checkpoint.clone === cloneId(root);
  if (!isOurs || runExists(root, id) || !existsSync(join(pushedFolder(root, id), JOURNAL_FILE))) return false;
  renameSync(pushedFolder(root, id), runFolder(root, id));
  return true;
}

/** Once the remote has the run, what was set aside must never go on. The empty folder still tells where the run went. */
function emptyPushedFolder(root: string, id: string): void {
  const folder = pushedFolder(root, id);
  // The journal goes first, so that a crash leaves nothing to take back.
  for (const name of [JOURNAL_FILE, ...namesIn(folder)]) rmSync(join(folder, name), { recursive: true, force: true });
}

/** Hands a run to the state remote. One that is not over leaves this clone; its files stay on disk. */
export function pushRun(fleet: Fleet, id: string): Promise<RunCard> {
  return withRemote(fleet, (remote) => push(fleet, remote, id), { lender: fleet.repository.commonDir });
}

async function push({ root }: Fleet, remote: StateRemote, id: string): Promise<RunCard> {
  const previous = await remote.fetch(id);
  takeBack(root, id, previous);
  if (previous && previous.checkpoint.clone !== cloneId(root)) {
    throw new OpcError("run-moved", `Run ${id} is on the state remote already. To have it here: opc pull ${id}`);
  }
  const run = await Run.load(root, id);
  refuseIfBusy(run);
  const describe = (): Checkpoint => {
    const earlier = previous?.checkpoint;
    const card = { ...cardOf(run, earlier?.card), pulledBy: undefined };
    const epoch = (earlier?.epoch ?? 0) + 1;
    const rest = { format: CHECKPOINT_FORMAT, epoch, job: earlier?.job, inbox: [], attempts: 0 };
    return { ...rest, card: earlier?.job ? beforeDelivery(card) : card };
  };
  const leaves = !isOver(run.status);
  const lines = run.history.length;
  // Before the push: a crash must never leave a run that can go on in two places.
  const setAside = async (): Promise<void> => {
    await run.refresh();
    refuseIfBusy(run, run.history.length > lines);
    await endServices(dirname(run.folder), (service) => service.run === id);
    mkdirSync(join(root, PUSHED_FOLDER), { recursive: true });
    rmSync(pushedFolder(root, id), { recursive: true, force: true });
    renameSync(run.folder, pushedFolder(root, id));
  };
  try {
    const stored = await new Capture(run, remote).push(previous, describe, leaves ? setAside : undefined);
    if (!stored.isOwn) throw new OpcError("run-moved", `Run ${id} changed on the state remote meanwhile. Try again.`);
    emptyPushedFolder(root, id);
    for (const copy of leaves ? stepCopiesOf(run.tree, id) : []) removeCopy(run.tree, copy);
    return stored.checkpoint.card;
  } catch (error) {
    if (!(error instanceof OpcError) || runExists(root, id)) throw error;
    if (error.code === "state-refused" && takeBack(root, id, previous)) throw error;
    throw new OpcError(error.code, `${error.message}\nThe run is set aside until this succeeds: opc push --run ${id}`);
  }
}

function refuseIfBusy(run: Run, hasMoved = false): void {
  if (!hasMoved && !run.locks.isAnyHeld()) return;
  const message = `Another opc process is working on run ${run.id}. Let it reach a question, or run \`opc pause --run ${run.id}\` and wait for it to return.`;
  throw new OpcError("run-busy", message);
}

export interface Pulled {
  run: Run;
  /** The folders that `vars.setup` has yet to prepare. */
  folders: string[];
  /** Untracked files that were here before, and now count as part of the run's change. */
  strays: Bytes[];
}

/** Takes a run from the state remote into this clone, with its commits and files. */
export function pullRun(fleet: Fleet, id: string): Promise<Pulled> {
  return withRemote(fleet, (remote) => pull(fleet, remote, id), { lender: fleet.repository.commonDir });
}

async function pull({ root }: Fleet, remote: StateRemote, id: string): Promise<Pulled> {
  if (runExists(root, id)) throw new OpcError("run-here", `Run ${id} is here already. See: opc status --run ${id}`);
  const found = await remote.fetch(id);
  if (takeBack(root, id, found)) return { run: await Run.load(root, id), folders: [], strays: [] };
  if (!found) throw unknownRun(id);
  const clone = cloneId(root);
  const work = workToPull(found.checkpoint, clone);

  const tree = work.worktree === undefined ? root : await worktreeFor(root, id, work.worktree);
  const workspace = await openWorkspace(tree);
  holdWriteLock({ root, tree, run: id, program: "opc" }, () => {});
  const { replaced, strays } = await sortEdits(remote, found, workspace, work);
  // A push may have been cut off after it arrived. Once the remote names this clone, it would look as if it never had.
  emptyPushedFolder(root, id);
  // What is over cannot go on anywhere, so any number of clones may have it.
  const stored = await remote.update(found, ({ checkpoint }) => {
    if (workToPull(checkpoint, clone).head !== work.head || checkpoint.epoch !== found.checkpoint.epoch) {
      throw new OpcError("run-moved", `Run ${id} changed on the state remote meanwhile. Try again.`);
    }
    const { card, epoch, closed, job } = checkpoint;
    if (closed || (!job && card.status !== "queued" && isOver(card.status))) return undefined;
    return { ...checkpoint, epoch: epoch + 1, clone, card: { ...card, pulledBy: currentActor() } };
  });

  for (const name of replaced) removeFile(workspace.repository.top, name);
  const copies = await restoreRun(remote, stored, work, { root, tree });
  rmSync(pushedFolder(root, id), { recursive: true, force: true });
  const run = await Run.load(root, id);
  for (const message of stored.checkpoint.inbox) await recordMessage(run, message);
  await run.save();
  return { run, folders: isOver(run.status) ? [] : [tree, ...copies], strays };
}

function workToPull({ card, clone, work }: Checkpoint, own: string): WorkState {
  const { run, worker, pulledBy } = card;
  if (clone !== undefined && clone !== own) {
    const message = `Run ${run} is in the clone of ${pulledBy}, who may be going on with it. Run \`opc push --run ${run}\` there first.`;
    throw new OpcError("run-moved", message);
  }
  if (worker !== undefined) {
    const message = `The worker ${worker} has run ${run}. Run \`opc pause --run ${run}\`, and pull it once the worker has handed it back.`;
    throw new OpcError("run-busy", message);
  }
  if (work) return work;
  throw new OpcError("run-queued", `Run ${run} has not begun, so it has nothing to pull.`);
}

async function worktreeFor(root: string, id: string, name: string): Promise<string> {
  const project = await openWorkspace(root);
  const top = reserveFolder(root, project.repository.top, name);
  const branch = `opc/${name}`;
  const isTaken = await findCommit(project.repository, `refs/heads/${branch}`);
  if (!existsSync(top)) await addWorktree(project, top, isTaken ? `${branch}-${Date.now().toString(36)}` : branch);
  const tree = resolve(top, project.repository.prefix);
  if (name !== id) handWorktreeTo(tree, id);
  return tree;
}

/** An ignored folder is named once, without its files. */
async function findIgnored({ repository }: Workspace): Promise<Bytes[]> {
  const status = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=all"];
  const lines = records(await git({ cwd: repository.top }, [...status, "--ignored=matching"]));
  return lines.filter((line) => line.startsWith("!! ")).map((line) => line.slice(3).replace(/\/$/, ""));
}

/** Refuses if the pull would lose an edit or an ignored file. What some checkpoint of the run holds, as after a push from here, is safe. */
async function sortEdits(
  remote: StateRemote,
  { commit, checkpoint }: StoredRun,
  workspace: Workspace,
  { head, source, deleted }: WorkState,
): Promise<{ replaced: Bytes[]; strays: Bytes[] }> {
  const { names, untracked } = await findEdits(workspace);
  const ignored = await findIgnored(workspace);
  if (names.length === 0 && ignored.length === 0) return { replaced: [], strays: [] };
  const options = remote.scratch.git;
  const log = ["log", "--first-parent", "-m", "--root", "--format=", "--raw", "-z", "--no-abbrev", "--no-renames"];
  const history = await git(options, [...log, commit, `^${source}`, "--", STORED.files]);
  const versions = new Set(
    Array.from(history.matchAll(/(\w+) \w\0files\/([^\0]+)\0/g), ([, id, name]) => `${id} ${name}`),
  );
  const listed = await Promise.all(
    [head, `${commit}:${STORED.files}`].map((tree) => tryGit(options, ["ls-tree", "-r", "-z", "--name-only", tree])),
  );
  const coming = [...listed.flatMap(({ stdout }) => records(stdout.toString("latin1"))), ...deleted];
  const files = new Set(coming);
  const folders = new Set(coming.flatMap((name) => [...parents(name)]));
  const isInTheWay = (name: Bytes): boolean =>
    files.has(name) || folders.has(name) || [...parents(name)].some((parent) => files.has(parent));

  const top = { ...workspace, folder: workspace.repository.top };
  const isUnknown = (name: Bytes): boolean => {
    const file = readExact(top, name);
    return !!file && !versions.has(`${file.id} ${name}`);
  };
  const filesInTheWay = (name: Bytes): Bytes[] => {
    if (!isInTheWay(name)) return [];
    if (!look(top.folder, name)?.isDirectory()) return [name];
    return readdirSync(onDisk(top.folder, name), "latin1").flatMap((entry) => filesInTheWay(`${name}/${entry}`));
  };
  const ignoredInTheWay = ignored.flatMap(filesInTheWay);
  const lostIgnored = ignoredInTheWay.filter(isUnknown);
  if (lostIgnored.length > 0) {
    const message = `Run ${checkpoint.card.run} brings its own files, and would replace these, which git ignores here: ${listOf(lostIgnored)}. Move them away, then try again.`;
    throw new OpcError("edits-in-the-way", message);
  }

  const unknown = new Set(names.filter(isUnknown));
  const lost = [...unknown].filter((name) => !untracked.has(name) || isInTheWay(name));
  const replaced = [...names.filter((name) => !unknown.has(name)), ...ignoredInTheWay];
  if (lost.length === 0) return { replaced, strays: [...unknown] };
  const message = `Run ${checkpoint.card.run} brings its own files, and would replace your edits to ${listOf(lost)}. Commit them, or put them away with \`git stash -u\`, then try again.`;
  throw new OpcError("edits-in-the-way", message);
}
