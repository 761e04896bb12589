/**
 * Gives a trial's copy the ignored files that checks need. They are copied and never linked, since a check may install,
 * generate or delete in them.
 */
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statfsSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as pause } from "node:timers/promises";
import { sum } from "#system/amounts.ts";
import { OpcError } from "#system/errors.ts";
import { namesIn } from "#system/files.ts";
import { isBinary } from "../git/diff.ts";
import { ownFileTest } from "../git/own-files.ts";
import { fromBytes, git, records, toBytes } from "../git/run.ts";
import { type Workspace, writing } from "../git/store.ts";

const PACKAGE_FOLDERS = ["node_modules", ".venv", "venv", "vendor"];
/** No result depends on these, and opc's own folder is in the copy already. */
const NOT_NEEDED =
  /(^|\/)(\.opc(\/|$)|(\.cache|\.vite|\.vite-temp|\.vitest|\.tmp|__pycache__|\.\w+_cache|coverage|\.DS_Store|[^/]*\.log)$)/;
/** Launchers and editable installs, which name the project by its absolute path. */
const HOLDS_PATHS = /\/\.?bin\/[^/]+$|\.(pth|egg-link)$|\/__editable__[^/]*\.py$/;
const MAX_LAUNCHER_BYTES = 256 * 1024;
const MAX_PACKAGE_BYTES = 2 * 1024 ** 3;
const MAX_OTHER_BYTES = 200 * 1024 ** 2;
/** What the smallest file takes on a disk, so that a limit on bytes also limits their number. */
const BLOCK_BYTES = 4096;
const FILES_BETWEEN_PAUSES = 500;

interface Entry {
  path: string;
  stats: Stats;
}

export interface Trial {
  /** When the run began, in milliseconds. What was written since may have been built from the run's own edits. */
  began: number;
  signal: AbortSignal;
}

/** `text` with the paths in the folder `from` leading to the same place in `to`. */
export function relocated(text: string, from: string, to: string): string {
  return text.split(from).reduce((before, after) => before + (/^[\w.-]/.test(after) ? from : to) + after);
}

/** Gives whether the copy at `top` now has all of them. Without the installed packages there is no trial. */
export async function copyIgnoredFiles(project: Workspace, top: string, trial: Trial): Promise<boolean> {
  const { repository } = project;
  const options = { ...writing(project, repository.index), cwd: repository.top };
  const listed = await git(options, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const isOwnFile = ownFileTest(project.folder);
  const paths = records(listed)
    .map((name) => fromBytes(name).replace(/\/$/, ""))
    .filter((path) => !NOT_NEEDED.test(path) && !isOwnFile(path.slice(repository.prefix.length)));
  // git also lists a folder that is not ignored itself, if all in it is.
  const parents = new Set(paths.map(dirname));

  const { bavail, bsize } = statfsSync(top);
  const room = { packages: Math.min(MAX_PACKAGE_BYTES, (bavail * bsize) / 4), other: MAX_OTHER_BYTES };
  const wanted: Entry[][] = [];
  let isComplete = true;
  for (const path of paths.filter((path) => !parents.has(path))) {
    if (lstatSync(join(top, path), { throwIfNoEntry: false })) continue;
    const kind = PACKAGE_FOLDERS.includes(basename(path)) ? "packages" : "other";
    const entries = listEntries(repository.top, path, room[kind]);
    if (!entries && kind === "packages") throw new OpcError("worktree", `${path} is too large to copy.`);
    if (entries && (kind === "packages" || entries.every(({ stats }) => stats.mtimeMs < trial.began))) {
      room[kind] -= sum(entries.map(bytesOf));
      wanted.push(entries);
    } else isComplete = false;
  }

  for (const [index, entry] of wanted.flat().entries()) {
    if (index % FILES_BETWEEN_PAUSES === 0) await pause(undefined, { signal: trial.signal });
    copyEntry(entry, repository.top, top);
  }
  return isComplete;
}

function bytesOf({ stats }: Entry): number {
  return Math.max(BLOCK_BYTES, stats.size);
}

/** Each folder before what is in it, or nothing if it all takes more than `room`. If `path` is a link, it is followed. */
function listEntries(top: string, path: string, room: number): Entry[] | undefined {
  const stats = statSync(join(top, path), { throwIfNoEntry: false });
  const entries = stats ? [{ path, stats }] : [];
  let bytes = 0;
  for (const entry of entries) {
    bytes += bytesOf(entry);
    if (bytes > room) return undefined;
    for (const name of entry.stats.isDirectory() ? namesIn(join(top, entry.path)) : []) {
      const inner = join(entry.path, name);
      const isCache = name === "__pycache__" || (entry.path === path && NOT_NEEDED.test(name) && name.startsWith("."));
      if (!isCache) entries.push({ path: inner, stats: lstatSync(join(top, inner)) });
    }
  }
  return entries;
}

/** A workspace's own packages are links, which must lead to the copy's sources. */
function copyEntry({ path, stats }: Entry, from: string, to: string): void {
  const source = join(from, path);
  const target = join(to, path);
  mkdirSync(stats.isDirectory() ? target : dirname(target), { recursive: true });
  if (stats.isSymbolicLink()) symlinkSync(relocated(readlinkSync(source), from, to), target);
  if (!stats.isFile()) return;
  const content = HOLDS_PATHS.test(path) && stats.size <= MAX_LAUNCHER_BYTES ? readFileSync(source) : undefined;
  if (content && !isBinary(content)) {
    const text = relocated(content.toString("latin1"), toBytes(from), toBytes(to));
    writeFileSync(target, text, { encoding: "latin1", mode: stats.mode });
  } else copyFileSync(source, target, constants.COPYFILE_FICLONE);
}
