/** The work trees of a repository, read from git's own files: hooks ask, and starting git would slow each of them. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { namesIn, readText, readTextIfPresent } from "#system/files.ts";
import { slashed } from "#system/slashed.ts";

interface Checkout {
  top: string;
  gitDir: string;
}

/** The git folder of the checkout whose top this is. */
export function gitDirAt(top: string): string | undefined {
  const dotGit = resolve(top, ".git");
  const found = statSync(dotGit, { throwIfNoEntry: false });
  return found && (found.isFile() ? resolve(top, readText(dotGit).replace("gitdir:", "").trim()) : dotGit);
}

/** The git folder that all work trees of a repository share. */
export function commonDirOf(gitDir: string): string {
  return resolve(gitDir, readTextIfPresent(join(gitDir, "commondir"))?.trim() ?? ".");
}

function checkoutOf(folder: string): Checkout | undefined {
  for (let top = folder; ; top = dirname(top)) {
    const gitDir = gitDirAt(top);
    if (gitDir !== undefined) return { top, gitDir };
    if (dirname(top) === top) return undefined;
  }
}

/** The settings of the repository that holds a folder. */
export function gitSettingsFile(folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  return checkout && join(commonDirOf(checkout.gitDir), "config");
}

/** The way from the top of the checkout down to `root`, with `/` between names. Empty where they are the same. */
export function repositoryPrefix(root: string): string {
  const own = realpathSync(root);
  return slashed(checkoutOf(own)?.top ?? own, own);
}

/** The folder that stands for `root` in each work tree of its repository, `root` included. All are real paths. */
export function rootsBeside(root: string): string[] {
  const own = realpathSync(root);
  const checkout = checkoutOf(own);
  if (!checkout) return [own];
  const { top, gitDir } = checkout;
  const shared = commonDirOf(gitDir);
  const linked = namesIn(join(shared, "worktrees")).flatMap((name) => {
    const dotGit = readTextIfPresent(join(shared, "worktrees", name, "gitdir"));
    return dotGit === undefined ? [] : dirname(resolve(shared, "worktrees", name, dotGit.trim()));
  });
  const roots = [mainTop(shared), ...linked].map((other) => join(other, relative(top, own))).filter(existsSync);
  return [...new Set([own, ...roots.map((other) => realpathSync(other))])];
}

/** A submodule keeps its git folder elsewhere, and names its work tree in its settings. */
function mainTop(shared: string): string {
  const [, named] = /^\s*worktree = (.+)$/m.exec(readTextIfPresent(join(shared, "config")) ?? "") ?? [];
  return resolve(shared, named ?? "..");
}

/** Nothing when HEAD is detached, or where the repository keeps its refs in a table. */
export function branchAt(folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  const head = checkout && readTextIfPresent(join(checkout.gitDir, "HEAD"));
  return /^ref: refs\/heads\/(?!\.invalid$)(.+)$/m.exec(head ?? "")?.[1];
}
