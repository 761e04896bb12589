/** What was done in a step's copy, to the byte. */
import { checkOut } from "../checkpoints/checkout.ts";
import { readCheckpoint } from "../checkpoints/checkpoint.ts";
import { type ExactFile, keepContent, readExact, sameFile } from "../checkpoints/exact-file.ts";
import { ignoredWork, listFolder } from "../checkpoints/ignored-files.ts";
import { compare, type Difference, filesIn, storedAmong } from "../git/diff.ts";
import { type Bytes, git, records } from "../git/run.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { type Workspace, withScratch } from "../git/store.ts";
import { isMasked } from "../git/stray-files.ts";

/** What the copy held when its work began. A script that opc 0.1 built takes no checkpoint. */
export interface Start {
  snapshot: string;
  checkpoint?: string;
}

export interface Edit {
  name: Bytes;
  before?: ExactFile;
  after?: ExactFile;
}

export interface Work {
  /** The copy's files now. */
  snapshot: string;
  edits: Edit[];
  ignored: Record<"added" | "changed", Bytes[]>;
  /** The folders that are new or have other permissions. */
  folders: { name: Bytes; mode: number; isNew: boolean }[];
}

export async function workIn(copy: Workspace, start: Start): Promise<Work> {
  const snapshot = await snapshotOf(copy);
  if (start.checkpoint === undefined) {
    const edits = await editsFrom(copy, await compare(copy, start.snapshot, snapshot));
    return { snapshot, edits, ignored: { added: [], changed: [] }, folders: [] };
  }
  const saved = readCheckpoint(copy.store, start.checkpoint);
  const names = new Set([...saved.files.keys(), ...(await filesIn(copy, snapshot)).map(({ name }) => name)]);
  const edits = [...names].flatMap((name) => editOf(copy, name, saved.files.get(name)));
  const deleted = edits.filter(({ after }) => !after);
  // A folder may have taken a deleted file's name.
  for (const { name } of deleted) names.delete(name);
  const now = listFolder(copy.folder, names);
  const folders = [...now.folders].flatMap(([name, mode]) =>
    saved.folders.get(name) === mode ? [] : { name, mode, isNew: !saved.folders.has(name) },
  );
  return { snapshot, edits, ignored: ignoredWork(saved, now), folders };
}

function editOf(copy: Workspace, name: Bytes, before: ExactFile | undefined): Edit[] {
  const after = readExact(copy, name, before);
  return sameFile(before, after) || isMasked(copy.folder, name) ? [] : [{ name, before, after }];
}

/** Takes each file to have been as git would check it out. */
function editsFrom(copy: Workspace, differences: Difference[]): Promise<Edit[]> {
  return withScratch(copy, async (scratch) => {
    const earlier = differences.flatMap(({ name, before }) => (before ? { name, version: before } : []));
    const stored = await storedAmong(
      copy,
      earlier.map(({ version }) => version),
    );
    const files = earlier.filter(({ version }) => stored.has(version.id));
    const checkedOut = { ...copy, folder: await checkOut(copy, files, scratch) };
    return differences.flatMap(({ name, before: version }) => {
      const before = version && readExact(checkedOut, name);
      if (before) keepContent(checkedOut, name, before);
      // Of a large file only the id is known.
      const large = version && { id: version.id, mode: Number.parseInt(version.mode, 8), size: 0 };
      return editOf(copy, name, before ?? large);
    });
  });
}

/** The files that were edited beside a project in a subfolder, from the top of the repository. No snapshot has them. */
export async function editsBesideProject({ repository }: Workspace): Promise<Bytes[]> {
  if (repository.prefix === "") return [];
  const options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  const args = ["status", ...options, "--", ".", `:(exclude,literal)${repository.prefix}`];
  return records(await git({ cwd: repository.top }, args)).map((entry) => entry.slice("XY ".length));
}
