/** Filters such as git-crypt keep their keys in a folder of their own in `.git`, and fail in a repository without it. */
import { cpSync, existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "#system/errors.ts";
import type { Repository } from "../git/repository.ts";

/** Git's own folders, and those of tools that store file contents and find them by themselves. */
const NOT_COPIED =
  /^(objects|refs|reftable|logs|hooks|info|branches|remotes|worktrees|modules|rr-cache|rebase-.*|sequencer|fsmonitor.*|lost-found|svn|lfs|annex)$/;
/** Keys are small. A larger folder is some tool's cache. */
const MAX_BYTES = 1024 * 1024;
const BYTES_PER_ENTRY = 4096;

export function copyFilterState({ gitDir, commonDir }: Repository, toGitDir: string): void {
  for (const from of new Set([gitDir, commonDir])) {
    for (const entry of readdirSync(from, { withFileTypes: true })) {
      const source = join(from, entry.name);
      const target = join(toGitDir, entry.name);
      if (!entry.isDirectory() || NOT_COPIED.test(entry.name) || existsSync(target)) continue;
      // A filter that needs what could not be copied says so itself.
      ifPossible(() => roomLeft(source, MAX_BYTES) >= 0 && cpSync(source, target, { recursive: true }));
    }
  }
}

function roomLeft(path: string, room: number): number {
  const found = lstatSync(path);
  let left = room - Math.max(found.size, BYTES_PER_ENTRY);
  for (const name of found.isDirectory() ? readdirSync(path) : []) {
    if (left < 0) break;
    left = roomLeft(join(path, name), left);
  }
  return left;
}
