/** Finds which of a project's work trees a path lies in: its own, a linked worktree, or one that opc made. */

import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import type { Directories } from "#policy/act.ts";
import { below, portablePath, resolvePath } from "#policy/paths.ts";
import { ownerOfCopy, projectOf } from "#workspace/copy-folders.ts";
import { commonDirOf, gitDirAt } from "#workspace/git/git-folder.ts";

const MAX_PATH_LENGTH = 4096;

/** The inverse of `portablePath`, spelled as Node spells a path, so that the two compare. Git's shell writes `C:` as `/c`. */
export function nativePath(path: string): string {
  const [start, drive] = (process.platform === "win32" && /^\/([a-z]):?(\/|$)/.exec(path)) || [];
  return start ? `${drive?.toUpperCase()}:\\${path.slice(start.length).replaceAll("/", "\\")}` : path;
}

/** The tree whose runs a tree belongs to. A copy or worktree that opc made belongs to its project. */
export function ownerOf(tree: string): string {
  const project = projectOf(nativePath(tree));
  return project === nativePath(tree) ? tree : portablePath(project);
}

export function placeIn(projectRoot: string, workingFolder: string): Directories {
  const project = ownerOf(portablePath(realpathSync(projectRoot)));
  const top = ancestors(project).find((folder) => existsSync(nativePath(`${folder}/.git`))) ?? project;
  const prefix = below(top, project) ?? "";
  const identity = identityOf(top);

  const isOwnCopy = (folder: string): boolean => {
    const owner = ownerOfCopy(nativePath(folder));
    return owner !== undefined && treeOf(portablePath(owner)) !== undefined;
  };
  const tops = new Map<string, boolean>();
  const isTop = (folder: string): boolean => {
    const known = tops.get(folder) ?? (isOwnCopy(folder) || identityOf(folder) === identity);
    tops.set(folder, known);
    return known;
  };
  const treeOf = (path: string): string | undefined => {
    const found = ancestors(path.slice(0, MAX_PATH_LENGTH)).find(isTop);
    const tree = found && resolvePath(found, prefix);
    return tree && below(tree, path) !== undefined ? tree : undefined;
  };
  const folder = resolvePath(portablePath(process.cwd()), workingFolder);
  // This is where `homedir` looks first, and it spares most calls the loading of its module.
  const home = (process.platform !== "win32" && process.env.HOME) || homedir();
  return { root: treeOf(folder) ?? project, folder, home: resolvePath("/", home), treeOf };
}

/** The path itself, then each folder above it. */
function ancestors(path: string): string[] {
  const all = [path];
  for (let at = path.lastIndexOf("/"); at > 0; at = path.lastIndexOf("/", at - 1)) all.push(path.slice(0, at));
  return [...all, "/"];
}

/** What all checkouts of a repository share: the real path of its git folder. Any other folder is only itself. */
function identityOf(portable: string): string | undefined {
  const folder = nativePath(portable);
  try {
    if (!existsSync(folder)) return undefined;
    const gitDir = statSync(folder).isDirectory() ? gitDirAt(folder) : undefined;
    return realpathSync.native(gitDir === undefined ? folder : commonDirOf(gitDir));
  } catch {
    // A folder that cannot be read, or a worktree whose repository is gone, is no tree of this project.
    return undefined;
  }
}
