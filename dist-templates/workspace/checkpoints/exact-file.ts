/** A file as the disk has it, with none of git's filters or line-ending rules applied. */
import { createHash } from "node:crypto";
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { OpcError } from "#system/errors.ts";
import { readContents } from "../git/diff.ts";
import { look, makeParent } from "../git/disk.ts";
import { type Bytes, fromBytes, gitToFile, onDisk } from "../git/run.ts";
import { CONTENTS_FOLDER, reading, type Workspace } from "../git/store.ts";

export interface ExactFile {
  /** The id that git would give these bytes. */
  id: string;
  /** As `lstat` gives it: the type and the permissions. */
  mode: number;
  size: number;
  /** While `stampOf` gives the same, the file need not be read again. */
  stamp?: string;
}

export const sameFile = (a?: ExactFile, b?: ExactFile): boolean => a?.id === b?.id && a?.mode === b?.mode;
export const isLink = ({ mode }: ExactFile): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;
export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/** On the coarsest disks, a file that changed more recently could change again and keep its stamp. */
const SETTLED_MS = 2000;
const BATCH_BYTES = 32 * 1024 * 1024;
const chunk = Buffer.allocUnsafe(1024 * 1024);

/** Nothing where there is no file or link. `known` is what was there earlier. */
export function readExact({ folder, repository }: Workspace, name: Bytes, known?: ExactFile): ExactFile | undefined {
  const found = look(folder, name);
  if (!found || !(found.isFile() || found.isSymbolicLink())) return undefined;
  if (known?.stamp === stampOf(found)) return known;
  const path = onDisk(folder, name);
  const { mode, size } = found;
  const hash = createHash(repository.format).update(`blob ${size}\0`);
  if (found.isSymbolicLink()) hash.update(readlinkSync(path, "buffer"));
  else eachChunk(path, (bytes) => hash.update(bytes));
  const stamp = Date.now() - found.ctimeMs > SETTLED_MS ? stampOf(found) : undefined;
  return { id: hash.digest("hex"), mode, size, stamp };
}

function eachChunk(path: Buffer, take: (bytes: Buffer) => void): void {
  const descriptor = openSync(path, "r");
  try {
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      take(chunk.subarray(0, size));
    }
  } finally {
    closeSync(descriptor);
  }
}

const contentFile = ({ store }: Workspace, id: string): string => join(store, CONTENTS_FOLDER, id);

/** Keeps bytes that git does not have. A plain copy takes any size, and costs no space on a disk that can clone. */
export function keepContent(workspace: Workspace, name: Bytes, file: ExactFile): void {
  const kept = contentFile(workspace, file.id);
  // Its time tells a clean-up that it is in use.
  if (existsSync(kept)) {
    utimesSync(kept, new Date(), new Date());
    return;
  }
  mkdirSync(join(workspace.store, CONTENTS_FOLDER), { recursive: true, mode: 0o700 });
  const draft = `${kept}.${Math.random().toString(36).slice(2)}`;
  const path = onDisk(workspace.folder, name);
  try {
    if (isLink(file)) writeFileSync(draft, readlinkSync(path, "buffer"));
    else copyFileSync(path, draft, constants.COPYFILE_FICLONE);
    if (readExact(workspace, name, file)?.id !== file.id) {
      const message = `${fromBytes(name)} changed while opc made a copy of it. Stop what writes to it, or have git ignore it.`;
      throw new OpcError("not-restorable", message);
    }
    // Some systems copy the original's time too.
    utimesSync(draft, new Date(), new Date());
    renameSync(draft, kept);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Nothing if the bytes were not kept. */
export async function readContent(workspace: Workspace, { id }: ExactFile): Promise<Buffer | undefined> {
  const kept = contentFile(workspace, id);
  return existsSync(kept) ? readFileSync(kept) : (await readContents(workspace, [id])).get(id);
}

/** Writes kept files below the empty folder `to`. */
export async function writeExact(workspace: Workspace, files: [Bytes, ExactFile][], to: string): Promise<void> {
  let batch: [Bytes, ExactFile][] = [];
  let batchBytes = 0;
  for (const [name, file] of files) {
    const kept = contentFile(workspace, file.id);
    makeParent(to, name);
    if (existsSync(kept)) {
      if (isLink(file)) symlinkSync(readFileSync(kept), onDisk(to, name));
      else copyFileSync(kept, onDisk(to, name), constants.COPYFILE_FICLONE);
    } else if (file.size > BATCH_BYTES) {
      await gitToFile(reading(workspace), ["cat-file", "blob", file.id], onDisk(to, name));
    } else {
      batch.push([name, file]);
      batchBytes += file.size;
    }
    if (batchBytes <= BATCH_BYTES) continue;
    await writeFromGit(workspace, batch, to);
    batch = [];
    batchBytes = 0;
  }
  await writeFromGit(workspace, batch, to);
  for (const [name, file] of files) if (!isLink(file)) chmodSync(onDisk(to, name), file.mode & 0o7777);
}

async function writeFromGit(workspace: Workspace, files: [Bytes, ExactFile][], to: string): Promise<void> {
  const ids = files.map(([, { id }]) => id);
  const contents = await readContents(workspace, ids);
  for (const [name, file] of files) {
    const content = contents.get(file.id);
    if (!content) {
      const cause = "It is lost when .opc/runs/.snapshots is deleted, or git prunes rewritten history.";
      throw new OpcError("lost-snapshot", `The earlier content of ${fromBytes(name)} cannot be read. ${cause}`);
    }
    if (isLink(file)) symlinkSync(content, onDisk(to, name));
    else writeFileSync(onDisk(to, name), content);
  }
}
