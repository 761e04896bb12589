/** A run's own worktree: a linked git worktree on a new branch, with the project's submodules and hooks. */
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDecisionRecord } from "#system/project.ts";
import { copyFile, look } from "../git/disk.ts";
import { gitDirAt } from "../git/git-folder.ts";
import { ask, fromBytes, git, records, tryGit } from "../git/run.ts";
import type { Workspace } from "../git/store.ts";
import { copyFilterState } from "./filter-state.ts";
import { releaseFolder } from "./location.ts";
import { ownFiles } from "./step-copy.ts";

/** Checks HEAD out at `top`, and gives the folder there that stands for the project root. */
export async function addWorktree(project: Workspace, top: string, branch: string): Promise<string> {
  const { repository } = project;
  await git({ cwd: project.folder }, ["worktree", "add", "--quiet", "--no-checkout", "-b", branch, top, "HEAD"]);
  copyFilterState(repository, gitDirAt(top) ?? join(top, ".git"));
  await git({ cwd: top }, ["reset", "--quiet", "--hard", "--no-recurse-submodules"]);
  await addSubmodules(repository.top, top);
  const tree = resolve(top, repository.prefix);
  await addHooks(project, tree);
  return tree;
}

/** Removes a worktree that holds no work, or what there is of one. */
export async function removeWorktree(root: string, top: string, branch: string): Promise<void> {
  await tryGit({ cwd: root }, ["worktree", "remove", "--force", top]);
  await tryGit({ cwd: root }, ["branch", "--delete", "--force", branch]);
  releaseFolder(root, top);
}

/** Each submodule that is checked out in `from` is cloned from there, which needs no network and has unpushed commits. */
async function addSubmodules(from: string, to: string): Promise<void> {
  if (!existsSync(join(to, ".gitmodules"))) return;
  const listed = await tryGit({ cwd: to }, ["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"]);
  for (const setting of records(listed.stdout.toString("latin1")).map(fromBytes)) {
    const [, section = "", path = ""] = /^(.*)\.path\n(.*)$/s.exec(setting) ?? [];
    const original = join(from, path);
    const clone = join(to, path);
    if (!existsSync(join(original, ".git")) || !existsSync(clone)) continue;
    const update = ["-c", `${section}.active=true`, "submodule", "update", "--quiet", "--checkout", "--", path];
    const local = ["-c", "protocol.file.allow=always", "-c", `${section}.url=${original}`];
    const cloned = await tryGit({ cwd: to }, [...local, ...update]);
    const url = await ask({ cwd: original }, ["config", "remote.origin.url"]);
    if (url !== undefined && existsSync(join(clone, ".git"))) {
      await git({ cwd: clone }, ["config", "remote.origin.url", url]);
    }
    // HEAD may name a commit that has not been fetched yet.
    if (cloned.code !== 0) await git({ cwd: to }, update);
    await addSubmodules(original, clone);
  }
}

/** The policies must bind agents there too, even where the build and the hooks are not committed. */
async function addHooks(project: Workspace, tree: string): Promise<void> {
  mkdirSync(join(tree, ".opc"), { recursive: true });
  const generated = (await ownFiles(project)).filter((path) => !isDecisionRecord(path));
  for (const path of generated) if (!look(tree, path)) copyFile(project.folder, tree, path);
}
