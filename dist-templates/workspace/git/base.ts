/** The snapshots of commits, which a change is measured from. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { plainHead } from "./head-files.ts";
import { ownFileTest, SHARED_FOLDERS } from "./own-files.ts";
import { findCommit, findRepository } from "./repository.ts";
import { ask, type Bytes, fromBytes, git, records, tryGit } from "./run.ts";
import { noEntry, setEntries, writeTree } from "./snapshot.ts";
import { borrow, hasRepository, objectFile, type Workspace, withScratch, writing } from "./store.ts";
import { SUBMODULE_MODE } from "./survey.ts";

/** Before the first commit, and outside a repository, this holds no files. */
export async function snapshotOfHead(workspace: Workspace): Promise<string> {
  const { repository } = workspace;
  if (!hasRepository(workspace)) return snapshotOfCommit(workspace, undefined);
  return snapshotOfCommit(workspace, plainHead(repository)?.commit ?? (await findCommit(repository, "HEAD")));
}

interface Made {
  key: string;
  /** The commit's files in the folders that opc shares, and those of them that were left out. */
  shared: Bytes[];
  own: Bytes[];
  snapshot: string;
  /** Its file in the store, if git wrote one. */
  stored?: string;
}

/** Each check of a gate asks for the same commit. One with submodules is not kept, as it depends on their checkouts. */
let latest: Made | undefined;

function isStillTrue({ shared, own, stored }: Made, { folder }: Workspace): boolean {
  if (stored !== undefined && !existsSync(stored)) return false;
  return shared.filter(ownFileTest(folder)).join("\0") === own.join("\0");
}

/** The snapshot that a clean checkout of a commit would give. */
export async function snapshotOfCommit(workspace: Workspace, commit: string | undefined): Promise<string> {
  const { repository, store } = workspace;
  const key = [store, repository.gitDir, repository.prefix, commit].join("\0");
  if (latest?.key === key && isStillTrue(latest, workspace)) return latest.snapshot;
  return withScratch(workspace, async (scratch) => {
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
    let snapshot = tree;
    if (entries.length > 0) {
      await git(options, ["read-tree", tree]);
      await setEntries(options, entries);
      snapshot = await writeTree(options);
    }
    if (submodules.length === 0 && /^[0-9a-f]{40,}$/.test(commit ?? "")) {
      const file = objectFile(store, snapshot);
      latest = { key, shared: records(shared), own, snapshot, stored: existsSync(file) ? file : undefined };
    }
    return snapshot;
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
