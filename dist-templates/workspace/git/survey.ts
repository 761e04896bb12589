/** Finds where an index and the disk disagree. */
import { look } from "./disk.ts";
import { type Bytes, type GitOptions, git, gitFailure, records, toBytes, tryGit } from "./run.ts";
import { isMasked, whyLeftOut } from "./stray-files.ts";

/** An untracked file above this size is hashed but not copied: an edit to it is seen, and cannot be shown. */
export const LARGE_FILE_BYTES = 10 * 1024 * 1024;
export const SUBMODULE_MODE = "160000";

/** Paths start at the folder that git ran in. */
interface Survey {
  removed: Set<Bytes>;
  /** To be read again. */
  stale: Set<Bytes>;
  large: Bytes[];
  /** Untracked files and folders that the user may not read. */
  unreadable: Bytes[];
  /** Submodules and nested repositories. */
  nested: Set<Bytes>;
  /** Index entries that are marked assume-unchanged or skip-worktree, or are in conflict. */
  marked: { mode: string; id: string; path: Bytes }[];
}

/** Entries that git does not compare with the disk (any tag but H), submodules, and what may be opc's own. */
const NOTABLE_ENTRY = /\0(?!H (?!160000)\d+ \w+ \d\t[^.])(\S) (\d+) (\w+) \d\t([^\0]+)/g;
const DIFFERING_ENTRY = /:(\d+) (\d+) \w+ \w+ (\w)\0([^\0]+)\0/g;
const CLOSED_FOLDER = /could not open directory '(.+)': Permission denied/g;
const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

/** `prefix` is the way from the top of the repository to that folder. */
export async function survey(options: GitOptions, prefix: Bytes, leftOut: (path: Bytes) => boolean): Promise<Survey> {
  const folder = options.cwd;
  const [listed, differing, untracked] = await Promise.all([
    git(options, ["ls-files", "-z", "--stage", "-v"]),
    git(options, ["diff-files", "-z", "--raw", "--relative", "--ignore-submodules=all"]),
    tryGit(options, UNTRACKED),
  ]);
  if (untracked.code !== 0) throw gitFailure(UNTRACKED, untracked);
  const result: Survey = {
    removed: new Set(),
    stale: new Set(),
    large: [],
    unreadable: [],
    nested: new Set(),
    marked: [],
  };
  const { removed, stale, large, unreadable, nested, marked } = result;
  for (const [, tag = "", mode = "", id = "", path = ""] of `\0${listed}`.matchAll(NOTABLE_ENTRY)) {
    if (leftOut(path)) removed.add(path);
    else if (mode === SUBMODULE_MODE) {
      const found = look(folder, path);
      if (found?.isDirectory()) nested.add(path);
      else (found ? stale : removed).add(path);
    } else if (tag !== "H" && !isMasked(folder, path)) {
      const found = look(folder, path);
      if (found && !found.isDirectory()) {
        marked.push({ mode, id, path });
        stale.add(path);
      } else if (tag.toUpperCase() !== "S") removed.add(path);
    }
  }
  for (const [, before, after, status, path = ""] of differing.matchAll(DIFFERING_ENTRY)) {
    if (leftOut(path) || before === SUBMODULE_MODE || status === "U" || isMasked(folder, path)) continue;
    if (after === SUBMODULE_MODE) nested.add(path);
    else (status === "D" ? removed : stale).add(path);
  }
  for (const [, path = ""] of toBytes(untracked.stderr).matchAll(CLOSED_FOLDER)) {
    if (path.startsWith(prefix) && !leftOut(path.slice(prefix.length))) unreadable.push(path.slice(prefix.length));
  }
  for (const path of records(untracked.stdout.toString("latin1"))) {
    if (leftOut(path)) continue;
    const reason = whyLeftOut(folder, path);
    if (reason === "unreadable") unreadable.push(path);
    if (reason) continue;
    if (path.endsWith("/")) nested.add(path.slice(0, -1));
    else if ((look(folder, path)?.size ?? 0) > LARGE_FILE_BYTES) large.push(path);
    else stale.add(path);
  }
  return result;
}
