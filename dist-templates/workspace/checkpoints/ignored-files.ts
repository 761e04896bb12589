/** What lies in a project besides the files of its snapshot, and which of that is somebody's work. */
import { closeSync, lstatSync, openSync, readdirSync, readSync } from "node:fs";
import { posix } from "node:path";
import { ifPossible } from "#system/errors.ts";
import { isBinary } from "../git/diff.ts";
import { look, parents } from "../git/disk.ts";
import { ownFileTest } from "../git/own-files.ts";
import { type Bytes, onDisk } from "../git/run.ts";
import { isPlaceholder } from "../git/stray-files.ts";
import { stampOf } from "./exact-file.ts";

export interface Listing {
  /** Each folder's permissions, outer ones first. */
  folders: Map<Bytes, number>;
  /** Each ignored file's stamp. */
  ignored: Map<Bytes, string>;
  /** Ignored folders that were not looked into. */
  skipped: Set<Bytes>;
}

const TOOL_FOLDER =
  /^(node_modules|bower_components|vendor|Pods|__pycache__|.*\.egg-info|dist|target|obj|_build|coverage|htmlcov|\.(.*[-_]?cache|next|nuxt|svelte-kit|turbo|gradle|tox|nox|yarn|pnpm-store|terraform|dart_tool|nyc_output|hypothesis))$/;
/** A folder that holds one of these is a cache, a Python environment, a build folder or another checkout. */
const TOOL_MARKERS = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt", ".git"];
const TOOL_FILE = /(\.(log|pid|lock|tmp|sw[op]|pyc|class|[od]|DS_Store|coverage|\w*cache)|-(wal|shm|journal)|~)$/;
/** Nobody writes this many files by hand. */
const MAX_IGNORED_ENTRIES = 5000;

/** `tracked` has the names in the snapshot. */
export function listFolder(root: string, tracked: ReadonlySet<Bytes>): Listing {
  const isOwnFile = ownFileTest(root);
  const trackedFolders = new Set([...tracked].flatMap((name) => [...parents(name)]));
  const namesIn = (folder: Bytes): Bytes[] | undefined => ifPossible(() => readdirSync(onDisk(root, folder), "latin1"));

  /** Gives false when it gave up, because `listing` has more than `limit` entries. */
  function visit(folder: Bytes, names: Bytes[], listing: Listing, limit: number): boolean {
    for (const entry of names) {
      const name = folder === "" ? entry : `${folder}/${entry}`;
      if (listing.ignored.size + listing.folders.size > limit) return false;
      if (entry === ".git" || tracked.has(name) || isOwnFile(name)) continue;
      const found = ifPossible(() => lstatSync(onDisk(root, name)));
      if (!found || isPlaceholder(name, found)) continue;
      if (!found.isDirectory()) {
        listing.ignored.set(name, stampOf(found));
        continue;
      }
      const inner = isOwnFile(`${name}/`) ? undefined : namesIn(name);
      const isToolFolder = TOOL_FOLDER.test(entry) || TOOL_MARKERS.some((marker) => inner?.includes(marker));
      if (!inner || (isToolFolder && !trackedFolders.has(name))) listing.skipped.add(name);
      else if (!visitFolder(name, found.mode & 0o7777, inner, listing, limit)) return false;
    }
    return true;
  }

  function visitFolder(name: Bytes, mode: number, names: Bytes[], listing: Listing, limit: number): boolean {
    const isOutermostIgnored = limit === Number.POSITIVE_INFINITY && !trackedFolders.has(name);
    const part = isOutermostIgnored ? emptyListing() : listing;
    part.folders.set(name, mode);
    if (!isOutermostIgnored) return visit(name, names, listing, limit);
    if (visit(name, names, part, MAX_IGNORED_ENTRIES)) addTo(listing, part);
    else listing.skipped.add(name);
    return true;
  }

  const listing = emptyListing();
  visit("", namesIn("") ?? [], listing, Number.POSITIVE_INFINITY);
  return listing;
}

function emptyListing(): Listing {
  return { folders: new Map(), ignored: new Map(), skipped: new Set() };
}

function addTo(listing: Listing, part: Listing): void {
  for (const [name, mode] of part.folders) listing.folders.set(name, mode);
  for (const [name, stamp] of part.ignored) listing.ignored.set(name, stamp);
  for (const name of part.skipped) listing.skipped.add(name);
}

/** Whether a path was there, or may have been, when the listing was made. */
export function wasListed({ ignored, folders, skipped }: Listing, name: Bytes): boolean {
  return ignored.has(name) || folders.has(name) || [name, ...parents(name)].some((folder) => skipped.has(folder));
}

/** The ignored files that are new or changed, apart from what tools leave behind. */
export function ignoredWork(before: Listing, now: Listing): Record<"added" | "changed", Bytes[]> {
  const names = [...now.ignored.keys()].filter((name) => !TOOL_FILE.test(name));
  return {
    added: names.filter((name) => !wasListed(before, name)),
    changed: names.filter((name) => before.ignored.has(name) && before.ignored.get(name) !== now.ignored.get(name)),
  };
}

/** Text that is not hidden. That leaves out databases, programs, and local settings such as `.env`. */
export function isSource(root: string, name: Bytes): boolean {
  if ([name, ...parents(name)].some((path) => posix.basename(path).startsWith("."))) return false;
  if (!look(root, name)?.isFile()) return false;
  const descriptor = ifPossible(() => openSync(onDisk(root, name), "r"));
  if (descriptor === undefined) return false;
  try {
    const start = Buffer.alloc(8000);
    return !isBinary(start.subarray(0, readSync(descriptor, start)));
  } finally {
    closeSync(descriptor);
  }
}
