/** Turns a run and its files into checkpoints. After the first, only what has changed is read. */
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { JOURNAL_FILE } from "#runtime/journal/journal.ts";
import type { Run } from "#runtime/runs/run.ts";
import { EXIT, errnoOf, OpcError } from "#system/errors.ts";
import { namesIn, readTextIfPresent } from "#system/files.ts";
import { ownCommitsSince } from "#workspace/change/head.ts";
import { readCheckpoint } from "#workspace/checkpoints/checkpoint.ts";
import { stampOf } from "#workspace/checkpoints/exact-file.ts";
import { openCopy } from "#workspace/copies/step-copy.ts";
import { findCopy, stepCopiesOf } from "#workspace/copy-folders.ts";
import { compare } from "#workspace/git/diff.ts";
import { look } from "#workspace/git/disk.ts";
import { EVIDENCE_FOLDER } from "#workspace/git/own-files.ts";
import { type Bytes, git, gitBuffer, onDisk } from "#workspace/git/run.ts";
import { copyIndex, snapshotOf } from "#workspace/git/snapshot.ts";
import {
  CHECKPOINTS_FOLDER,
  CONTENTS_FOLDER,
  hasRepository,
  openWorkspace,
  reading,
  type Workspace,
} from "#workspace/git/store.ts";
import { type Checkpoint, STORED, type WorkState } from "./checkpoint.ts";
import { type Edits, findEdits, isFile } from "./edits.ts";
import type { FileChange } from "./fast-import.ts";
import type { StateRemote, StoredRun } from "./remote.ts";
import { refuseUnpushedSubmodules } from "./submodules.ts";

const ID = /\b([0-9a-f]{64}|[0-9a-f]{40})\b/g;
/** Of a run's folder: what means something on this machine only, and the journal, which is read first. */
const NOT_COPIED = ["locks", "leftovers.jsonl", "report.html", JOURNAL_FILE];
/** On the coarsest disks, a file that changed more recently could change again and keep its stamp. */
const SETTLED_MS = 2000;

/** By its path in the checkpoint: where each file is on disk. */
type Sources = Map<Bytes, { folder: string; name: Bytes }>;

/** What the remote's last checkpoint is known to hold. */
interface Sent {
  stamps: Map<Bytes, string | undefined>;
  journalBytes: number;
  ids: Set<string>;
  snapshots: string[];
}

export class Capture {
  readonly #run: Run;
  readonly #remote: StateRemote;
  #workspace?: Workspace;
  #indexStamp?: string;
  #sent?: Sent;

  constructor(run: Run, remote: StateRemote) {
    this.#run = run;
    this.#remote = remote;
  }

  /**
   * Pushes the run on top of `previous`. `describe` is called as the journal is read. Gives what the remote has then, and
   * whether that is this checkpoint: somebody else may have come first.
   */
  async push(
    previous: StoredRun | undefined,
    describe: () => Checkpoint,
    beforePush?: () => Promise<void>,
  ): Promise<StoredRun & { isOwn: boolean }> {
    const sent = this.#sent ?? { stamps: new Map(), journalBytes: 0, ids: new Set(), snapshots: [] };
    // After a failure nobody knows what the remote has, so the next checkpoint holds everything again.
    this.#sent = undefined;
    const written = await this.#betweenMerges(() => this.#write(previous, describe, sent));
    await beforePush?.();
    const latest = await this.#remote.publish(written, previous);
    const isOwn = latest.commit === written.commit;
    if (isOwn) this.#sent = sent;
    return { ...latest, isOwn };
  }

  /** Half of a merge or a restore could not be finished in another folder. They take the same lease. */
  async #betweenMerges<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      const lease = this.#run.locks.lease("files");
      if (lease) return work().finally(lease.release);
      await sleep(20 + Math.random() * 60);
    }
  }

  /** The journal comes first. Files that are ahead of it are what a crash leaves, but files behind it would be lost work. */
  async #write(previous: StoredRun | undefined, describe: () => Checkpoint, sent: Sent): Promise<StoredRun> {
    const run = this.#run;
    await run.refresh();
    const checkpoint = describe();
    const journal = readFileSync(join(run.folder, JOURNAL_FILE));
    const isWhole = sent.journalBytes === 0;
    const ids = [...new Set(journal.toString("latin1", sent.journalBytes).match(ID))].filter((id) => !sent.ids.has(id));
    sent.journalBytes = journal.length;

    this.#workspace ??= await openWorkspace(run.tree);
    const workspace = this.#workspace;
    const edits = hasRepository(workspace) ? await findEdits(workspace, this.#privateIndex(workspace)) : undefined;
    if (!edits?.head) {
      const message =
        "A run moves as its edits to a commit, and there is no commit here. Commit the project to git first.";
      throw new OpcError("no-commit", message, EXIT.usage);
    }
    const sources: Sources = new Map();
    const before = previous?.checkpoint.work;
    const storedHead = before?.head ?? run.opened.start?.head?.commit ?? edits.head;
    await refuseUnpushedSubmodules(workspace.repository.top, storedHead, edits.head);
    const work = await this.#describeWork(workspace, { ...edits, head: edits.head }, before, sources);
    const pack = await packSnapshots(workspace, ids, work.source, sent);
    addFolder(sources, STORED.run, run.folder, NOT_COPIED);
    for (const id of sent.snapshots)
      addFolder(sources, `${STORED.evidence}/${id}`, join(run.tree, EVIDENCE_FOLDER, id));
    const staged = edits.hasStaged ? await stagedPatch(workspace) : undefined;

    function* changes(): Iterable<FileChange> {
      yield { path: `${STORED.run}/${JOURNAL_FILE}`, content: journal };
      yield { path: STORED.staged, content: staged };
      if (pack) yield { path: `${STORED.snapshots}/${sent.snapshots.length}.pack`, content: pack };
      yield* storeFiles(workspace, ids, sent);
      yield* changedFiles(sources, sent.stamps);
    }
    const isNew = (id: string | undefined): id is string => !!id && id !== before?.head && id !== before?.merging;
    const commits = [work.head, work.merging].filter(isNew);
    const draft = { checkpoint: { ...checkpoint, work }, previous, commits, changes: changes(), isWhole };
    return (await this.#remote.write([draft]))[0] as StoredRun;
  }

  async #describeWork(
    workspace: Workspace,
    { head, branch, names }: Edits & { head: string },
    before: WorkState | undefined,
    sources: Sources,
  ): Promise<WorkState> {
    const { tree, id, opened } = this.#run;
    const { top, gitDir, prefix } = workspace.repository;
    const merging = readTextIfPresent(join(gitDir, "MERGE_HEAD"))?.split("\n", 1)[0];
    const then = opened.start?.head;
    const copies: WorkState["copies"] = [];
    for (const folder of stepCopiesOf(tree, id)) {
      const copy = await openCopy(tree, resolve(folder, prefix));
      const differences = await compare(workspace, await snapshotOf(workspace), await snapshotOf(copy));
      const name = basename(folder);
      const edited = differences.map((difference) => difference.name);
      copies.push({ name, deleted: addEdits(sources, `${STORED.copies}/${name}`, copy.folder, edited) });
    }
    const hasMoved = head !== before?.head && head !== then?.commit;
    return {
      source: before?.source ?? head,
      head,
      branch,
      merging,
      ownCommits:
        hasMoved && then
          ? await ownCommitsSince(workspace, then, head)
          : head === before?.head
            ? before.ownCommits
            : [],
      deleted: addEdits(sources, STORED.files, top, names),
      copies,
      worktree: opened.worktree && basename(findCopy(tree)?.top ?? id),
    };
  }

  /** Git may refresh this copy, and so reads a newly checked-out file once. Locking the real index would trip an agent. */
  #privateIndex({ repository }: Workspace): Record<string, string> {
    const file = join(this.#remote.scratch.folder, "index-of-work");
    const found = look(repository.gitDir, basename(repository.index));
    const stamp = found && stampOf(found);
    if (stamp !== this.#indexStamp) {
      rmSync(file, { force: true });
      copyIndex(repository.index, file);
    }
    this.#indexStamp = stamp;
    return { GIT_INDEX_FILE: file, GIT_OPTIONAL_LOCKS: "1" };
  }
}

/** Gives the names that are no longer files. */
function addEdits(sources: Sources, place: Bytes, folder: string, names: readonly Bytes[]): Bytes[] {
  for (const name of names) if (isFile(folder, name)) sources.set(`${place}/${name}`, { folder, name });
  return names.filter((name) => !sources.has(`${place}/${name}`));
}

/** Git stores nothing that is called `.git`. */
function addFolder(sources: Sources, place: Bytes, folder: string, leftOut: string[] = [], within: Bytes = ""): void {
  if (!existsSync(onDisk(folder, within))) return;
  for (const entry of readdirSync(onDisk(folder, within), "latin1")) {
    const name = within + entry;
    if (leftOut.includes(name) || entry.toLowerCase() === ".git") continue;
    if (look(folder, name)?.isDirectory()) addFolder(sources, place, folder, leftOut, `${name}/`);
    else sources.set(`${place}/${name}`, { folder, name });
  }
}

function* changedFiles(sources: Sources, stamps: Sent["stamps"]): Iterable<FileChange> {
  for (const path of stamps.keys()) if (!sources.has(path) && stamps.delete(path)) yield { path };
  for (const [path, { folder, name }] of sources) {
    const found = look(folder, name);
    if (found && stamps.get(path) === stampOf(found)) continue;
    stamps.set(path, found && Date.now() - found.ctimeMs > SETTLED_MS ? stampOf(found) : undefined);
    const file = onDisk(folder, name);
    try {
      if (found?.isSymbolicLink()) yield { path, mode: "120000", content: readlinkSync(file, "buffer") };
      else if (found?.isFile())
        yield { path, mode: found.mode & 0o100 ? "100755" : "100644", content: readFileSync(file) };
      else yield { path };
    } catch (error) {
      // An agent may be at work beside this.
      if (errnoOf(error) !== "ENOENT") throw error;
      yield { path };
    }
  }
}

/** A pack of the snapshots among `ids`, without what the source commit or the last snapshot has. */
async function packSnapshots(
  workspace: Workspace,
  ids: string[],
  source: string,
  sent: Sent,
): Promise<Buffer | undefined> {
  const length = workspace.repository.format === "sha256" ? 64 : 40;
  const candidates = ids.filter((id) => id.length === length);
  if (candidates.length === 0) return undefined;
  const options = reading(workspace);
  const found = await git(
    options,
    ["cat-file", "--batch-check"],
    `${[...candidates, `${source}^{tree}`].join("\n")}\n`,
  );
  const lines = found.trimEnd().split("\n");
  const treeIn = (line: string): string[] => /^\w+(?= tree )/.exec(line)?.slice(0, 1) ?? [];
  const trees = lines.slice(0, -1).flatMap(treeIn);
  const known = [...treeIn(lines.at(-1) ?? ""), ...sent.snapshots.slice(-1)].map((id) => `^${id}`);
  for (const id of trees) sent.ids.add(id);
  sent.snapshots.push(...trees);
  if (trees.length === 0) return undefined;
  // A snapshot names a large untracked file without holding it.
  const args = ["pack-objects", "--quiet", "--revs", "--stdout", "--missing=allow-any", "--no-use-bitmap-index"];
  return gitBuffer(options, args, `${[...trees, ...known].join("\n")}\n`);
}

/** The exact records among `ids`, with the contents that only the store has. */
function* storeFiles({ store }: Workspace, ids: readonly string[], sent: Sent): Iterable<FileChange> {
  const records = new Set(namesIn(join(store, CHECKPOINTS_FOLDER)));
  for (const id of ids.filter((id) => records.has(id))) {
    const contents = new Set(namesIn(join(store, CONTENTS_FOLDER)));
    const kept = [...readCheckpoint(store, id).files.values()].filter((file) => contents.has(file.id));
    for (const name of [`${CHECKPOINTS_FOLDER}/${id}`, ...kept.map((file) => `${CONTENTS_FOLDER}/${file.id}`)]) {
      if (!sent.ids.has(name)) yield { path: `${STORED.store}/${name}`, content: readFileSync(join(store, name)) };
      sent.ids.add(name);
    }
  }
}

function stagedPatch({ repository }: Workspace): Promise<Buffer> {
  return gitBuffer({ cwd: repository.top }, ["diff-index", "--cached", "--binary", "--full-index", "HEAD", "--"]);
}
