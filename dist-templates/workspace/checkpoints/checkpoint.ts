/**
 * A checkpoint is a snapshot together with what git would lose of its files: the bytes that filters and line-ending
 * rules change, large files, permissions, folders, and which ignored files were there. It is taken only where a step
 * may be undone or merged, as it reads every file.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { filesIn, storedAmong } from "../git/diff.ts";
import { findCommit } from "../git/repository.ts";
import { type Bytes, listOf } from "../git/run.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { CHECKPOINTS_FOLDER, hasRepository, type Workspace } from "../git/store.ts";
import { isRefusal } from "../git/stray-files.ts";
import { LARGE_FILE_BYTES } from "../git/survey.ts";
import { type ExactFile, keepContent, readExact } from "./exact-file.ts";
import { type Listing, listFolder } from "./ignored-files.ts";

export interface Checkpoint extends Listing {
  snapshot: string;
  head?: string;
  files: Map<Bytes, ExactFile>;
}

const CHECKPOINT_FORMAT = 1;

/** Gives the ids. A merge needs no copy of a large file, which is never merged by line. */
export async function takeCheckpoint(
  workspace: Workspace,
  purpose: "restore" | "merge",
): Promise<{ snapshot: string; checkpoint: string }> {
  const snapshot = await snapshotOf(workspace);
  const listed = await filesIn(workspace, snapshot);
  const files = new Map<Bytes, ExactFile>();
  const unreadable = [...workspace.unreadable];
  for (const { name } of listed) {
    try {
      const file = readExact(workspace, name);
      if (file) files.set(name, file);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      unreadable.push(name);
    }
  }
  if (purpose === "restore" && unreadable.length > 0) throw cannotKeep(unreadable);

  // The snapshot keeps these contents alive, and has them all but those of large untracked files.
  const unfiltered = listed.filter(({ name, version }) => files.get(name)?.id === version.id);
  const isLarge = (name: Bytes): boolean => (files.get(name)?.size ?? 0) > LARGE_FILE_BYTES;
  const large = unfiltered.filter(({ name }) => isLarge(name)).map(({ version }) => version);
  const inGit = await storedAmong(workspace, large);
  for (const { name, version } of unfiltered) if (!isLarge(name)) inGit.add(version.id);
  for (const [name, file] of files) {
    if (!inGit.has(file.id) && (purpose === "restore" || !isLarge(name))) keepContent(workspace, name, file);
  }

  const head = hasRepository(workspace) ? await findCommit(workspace.repository, "HEAD") : undefined;
  const listing = listFolder(workspace.folder, new Set(listed.map(({ name }) => name)));
  return { snapshot, checkpoint: save(workspace.store, { snapshot, head, files, ...listing }) };
}

function save(store: string, checkpoint: Checkpoint): string {
  const text = JSON.stringify({ format: CHECKPOINT_FORMAT, ...checkpoint }, (_, value) =>
    value instanceof Map || value instanceof Set ? [...value] : value,
  );
  const id = digest(text);
  writeWhole(join(store, CHECKPOINTS_FOLDER, id), gzipSync(text, { level: 1 }));
  return id;
}

export function readCheckpoint(store: string, id: string): Checkpoint {
  const file = join(store, CHECKPOINTS_FOLDER, id);
  if (!existsSync(file)) {
    const message =
      "The record of the files before the step went when .opc/runs/.snapshots was deleted. Start a new run.";
    throw new OpcError("lost-snapshot", message);
  }
  const stored = JSON.parse(gunzipSync(readFileSync(file)).toString());
  refuseNewer(stored, CHECKPOINT_FORMAT, file, "checkpoint");
  const { snapshot, head, files, folders, ignored, skipped } = stored;
  return {
    snapshot,
    head,
    files: new Map(files),
    folders: new Map(folders),
    ignored: new Map(ignored),
    skipped: new Set(skipped),
  };
}

function cannotKeep(names: Bytes[]): OpcError {
  const message = `The step was not started, because opc cannot read ${listOf(names)}, and so could not undo a change there. Make that readable, or have git ignore it.`;
  return new OpcError("not-restorable", message);
}
