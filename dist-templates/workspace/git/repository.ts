import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { OpcError } from "#system/errors.ts";
import { ask, gitFailure, tryGit } from "./run.ts";

/** A git repository, as seen from a folder in its work tree. */
export interface Repository {
  top: string;
  /** The path from `top` to the folder: empty, or ending in a slash. */
  prefix: string;
  gitDir: string;
  /** The folder that linked worktrees share. */
  commonDir: string;
  index: string;
  objects: string;
  /** `sha1` or `sha256`. */
  format: string;
}

const QUERY = [
  "rev-parse",
  ...["--show-toplevel", "--show-prefix", "--absolute-git-dir", "--git-common-dir"],
  ...["--git-path", "index", "--git-path", "objects", "--show-object-format"],
];

/** The repository that tracks `folder`. One that ignores the folder would see no file in it, and does not count. */
export async function findRepository(folder: string): Promise<Repository | undefined> {
  if (!existsSync(folder)) throw new OpcError("git", `The folder ${folder} is gone. Put it back, or start a new run.`);
  const result = await tryGit({ cwd: folder }, QUERY);
  if (result.code !== 0) {
    if (/not a git repository \(or any/.test(result.stderr)) return undefined;
    throw gitFailure(QUERY, result);
  }
  const [top = "", prefix = "", gitDir = "", commonDir = "", index = "", objects = "", format = ""] = result.stdout
    .toString()
    .split("\n");
  if (prefix !== "" && (await ask({ cwd: top }, ["check-ignore", "--", `./${prefix}`])) !== undefined) return undefined;
  const from = resolve(top, prefix);
  // On Windows, git writes a path with `/` and Node with `\`.
  return {
    top: resolve(top),
    prefix,
    gitDir: resolve(gitDir),
    commonDir: resolve(from, commonDir),
    index: resolve(from, index),
    objects: resolve(from, objects),
    format,
  };
}

/** The commit that a branch, tag or other revision names, if there is one. */
export function findCommit({ top }: Repository, name: string): Promise<string | undefined> {
  return ask({ cwd: top }, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
}

/** Nothing when HEAD is detached. */
export function currentBranch({ top }: Repository): Promise<string | undefined> {
  return ask({ cwd: top }, ["symbolic-ref", "--quiet", "HEAD"]).then((ref) => ref?.replace("refs/heads/", ""));
}

/** The newest commit that `commit` shares with any of `others`. */
export async function mergeBase({ top }: Repository, commit: string, others: string[]): Promise<string | undefined> {
  return others.length === 0 ? undefined : ask({ cwd: top }, ["merge-base", commit, ...others]);
}
