/** The snapshots of commits, which a change is measured from. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ownFileTest, SHARED_FOLDERS } from "./own-files.ts";
import { findCommit, findRepository } from "./repository.ts";
import { ask, type Bytes, fromBytes, git, records, tryGit } from "./run.ts";
import { noEntry, setEntries, writeTree } from "./snapshot.ts";
import { borrow, hasRepository, type Workspace, withScratch, writing } from "./store.ts";
import { SUBMODULE_MODE } from "./survey.ts";

/** Before the first commit, and outside a repository, this holds no files. */
export async function snapshotOfHead(workspace: Workspace): Promise<string> {
  return snapshotOfCommit(
    workspace,
    hasRepository(workspace) ? await findCommit(workspace.repository, "HEAD") : undefined,
  );
}

/** The snapshot that a clean checkout of a commit would give. */
export function snapshotOfCommit(workspace: Workspace, commit: string | undefined): Promise<string> {
  return withScratch(workspace, async (scratch) => {
    const { repository } = workspace;
    const options = { ...writing(workspace, join(scratch, "index")), cwd: repository.top };
    const tree = commit && (await ask(options, ["rev-parse", "--verify", "--quiet", `${commit}:${repository.prefix}`]));
    if (!tree) return writeTree(options);

    const [shared, folders] = await Promise.all([
      git(options, ["ls-tree", "-z", "-r", "--name-only", tree, "--", ...SHARED_FOLDERS]),
      git(options, ["ls-tree", "-z", "-r", "-d", tree]),
    ]);
    const submodules = records(folders).filter((entry) => entry.startsWith(SUBMODULE_MODE));
    const own = records(shared).filter(ownFileTest(workspace.folder));
    const entries = [
      ...own.map((path) => noEntry(repository, path)),
      ...(await submoduleFiles(workspace, workspace.folder, submodules)),
    ];
    if (entries.length === 0) return tree;
    await git(options, ["read-tree", tree]);
    await setEntries(options, entries);
    return writeTree(options);
  });
}

/** Index entries that replace each checked-out submodule among `entries` by the files of the commit it names. */
async function submoduleFiles(workspace: Workspace, folder: string, entries: Bytes[]): Promise<Bytes[]> {
  const result: Bytes[][] = [];
  for (const entry of entries) {
    const [, commit = "", path = ""] = /^160000 commit (\w+)\t(.+)$/s.exec(entry) ?? [];
    const inner = join(folder, fromBytes(path));
    const repository = commit && existsSync(join(inner, ".git")) ? await findRepository(inner) : undefined;
    const listing = repository && (await tryGit({ cwd: inner }, ["ls-tree", "-z", "-r", commit]));
    if (!repository || listing?.code !== 0) {
      result.push([entry]);
      continue;
    }
    borrow(workspace.store, repository);
    const files = await submoduleFiles(workspace, inner, records(listing.stdout.toString("latin1")));
    result.push([noEntry(repository, path), ...files.map((file) => file.replace("\t", () => `\t${path}/`))]);
  }
  return result.flat();
}
