import { isDecisionRecord } from "#system/project.ts";
import { isOwnFile } from "../git/own-files.ts";
import { findRepository } from "../git/repository.ts";
import { fromBytes, git, records, toBytes } from "../git/run.ts";
import { isMasked, whyLeftOut } from "../git/stray-files.ts";

/** What is staged before the commit is made, besides what is staged now. */
interface Staging {
  /** Every tracked file: `git commit -a`, `git add -u`. */
  tracked?: boolean;
  /** What `git add` is given, as pathspecs from the project root. `git add -A` is `["."]`. */
  added?: string[];
  /** `git commit PATH...`, which commits those paths alone, as pathspecs from the project root. */
  only?: string[];
  /** In one of git's own hooks, its `GIT_INDEX_FILE`, which holds exactly what is being committed. */
  index?: string;
}

/**
 * Evidence is for the files on disk. This gives the paths where a commit would hold something else: an older staged
 * version, an edit that is not staged, or a new file that is left out. Debt counts too, as it must travel with the work.
 */
export async function uncheckedInCommit(root: string, staging: Staging = {}): Promise<string[]> {
  const repository = await findRepository(root);
  if (!repository) return [];
  const { tracked = false, added = [], only = [], index } = staging;
  const place = { cwd: root, env: index === undefined ? undefined : { GIT_INDEX_FILE: index } };
  const status = async (paths: string[]): Promise<string[]> => {
    if (paths.length === 0) return [];
    const options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"];
    return records(await git(place, ["status", ...options, "--", ...paths]));
  };
  const [all, staged, named] = await Promise.all([status(["."]), status(added), status(only)]);
  const [stagedNow, committed] = [new Set(staged), new Set(named)];

  const differs = (entry: string): boolean => {
    const known = !entry.startsWith("??") || stagedNow.has(entry);
    if (only.length > 0) return !(known && committed.has(entry));
    return entry[1] !== " " && !stagedNow.has(entry) && !(tracked && known);
  };
  const start = "XY ".length + toBytes(repository.prefix).length;
  const isStray = (entry: string): boolean =>
    entry.startsWith("??") ? whyLeftOut(root, entry.slice(start)) !== undefined : isMasked(root, entry.slice(start));
  // A name that ends in a slash is another repository, which this one does not commit.
  const paths = all.filter((entry) => differs(entry) && !isStray(entry)).map((entry) => fromBytes(entry.slice(start)));
  const belongs = (path: string): boolean => !isOwnFile(path) || isDecisionRecord(path);
  return [...new Set(paths)].filter((path) => belongs(path) && !path.endsWith("/"));
}
