/** A throwaway copy of the project as a snapshot has it, in which the project's checks can run. */
import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { namesIn } from "#system/files.ts";
import { makeCopy } from "../copies/step-copy.ts";
import { compare } from "../git/diff.ts";
import { fromBytes, git, onDisk, records, terminated, toBytes } from "../git/run.ts";
import { setEntries, snapshotOf } from "../git/snapshot.ts";
import { type Workspace, writing } from "../git/store.ts";

/** Installed packages, which are too large to copy. Build output is not linked, as the checks would overwrite it. */
const PACKAGE_FOLDERS = ["node_modules", ".venv", "venv", "vendor"];
const CACHE_FOLDERS = [".cache", ".vite", ".vite-temp", ".vitest", ".tmp"];
const MAX_COPIED_BYTES = 1024 * 1024;

export async function withTrialCopy<T>(
  project: Workspace,
  snapshot: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const temporary = realpathSync(mkdtempSync(join(tmpdir(), "opc-trial-")));
  try {
    const top = join(temporary, basename(project.repository.top));
    const folder = await makeCopy(project, top);
    await turnInto(project, folder, snapshot);
    await bringIgnoredFiles(project, top);
    return await work(folder);
  } finally {
    rmSync(temporary, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function turnInto(project: Workspace, folder: string, snapshot: string): Promise<void> {
  const differences = await compare(project, await snapshotOf(project), snapshot);
  for (const { name } of differences) rmSync(onDisk(folder, name), { force: true });
  const wanted = differences.flatMap(({ name, after }) => (after ? [{ name, ...after }] : []));
  const prefix = toBytes(project.repository.prefix);
  const copy = { cwd: folder };
  await setEntries(
    copy,
    wanted.map(({ name, mode, id }) => `${mode} ${id}\t${prefix}${name}`),
  );
  await git(copy, ["checkout-index", "--force", "-z", "--stdin"], terminated(wanted.map(({ name }) => name)));
}

/** Links the installed packages, and copies small files such as `.env`. */
async function bringIgnoredFiles(project: Workspace, top: string): Promise<void> {
  const { repository } = project;
  const options = { ...writing(project, repository.index), cwd: repository.top };
  const listed = await git(options, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  for (const path of records(listed).map((name) => fromBytes(name).replace(/\/$/, ""))) {
    const from = join(repository.top, path);
    const to = join(top, path);
    const found = lstatSync(from, { throwIfNoEntry: false });
    const isPackages = PACKAGE_FOLDERS.includes(basename(path));
    const isSmallFile = found?.isFile() && found.size <= MAX_COPIED_BYTES && !/(^|\/)\.opc\//.test(path);
    if (!(isPackages || isSmallFile) || lstatSync(to, { throwIfNoEntry: false })) continue;
    mkdirSync(dirname(to), { recursive: true });
    if (isSmallFile) copyFileSync(from, to);
    else if (basename(path) === "node_modules") linkPackages(from, to);
    else symlinkSync(from, to);
  }
}

/** A workspace's own packages are relative links. Kept as they are, they lead to the copy's sources. */
function linkPackages(from: string, to: string): void {
  mkdirSync(to);
  for (const name of namesIn(from).filter((name) => !CACHE_FOLDERS.includes(name))) {
    const entry = join(from, name);
    const found = lstatSync(entry);
    if (found.isSymbolicLink()) symlinkSync(readlinkSync(entry), join(to, name));
    else if (found.isFile()) copyFileSync(entry, join(to, name));
    else if (name.startsWith("@")) linkPackages(entry, join(to, name));
    else symlinkSync(entry, join(to, name));
  }
}
