/** What "the change" is measured from. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { EXIT, OpcError } from "#system/errors.ts";
import { isOwnFile, SHARED_FOLDERS } from "./own-files.ts";
import { findCommit, findRepository, type Repository } from "./repository.ts";
import { ask, type Bytes, fromBytes, git, records, tryGit } from "./run.ts";
import { noEntry, setEntries, snapshotOf, writeTree } from "./snapshot.ts";
import { borrow, hasRepository, openWorkspace, type Workspace, withScratch, writing } from "./store.ts";
import { SUBMODULE_MODE } from "./survey.ts";

interface BaseRequest {
  /** Whether the run has a `write` role. Its change is then what it does from here on. */
  writes: boolean;
  /** `--base REF`. */
  ref?: string;
}

/** The snapshot that `since: run` means for a run that starts now. */
export async function resolveBase(root: string, { writes, ref }: BaseRequest): Promise<string> {
  const workspace = await openWorkspace(root);
  if (ref !== undefined) return snapshotOfCommit(workspace, await forkFrom(workspace, ref));
  if (writes) return snapshotOf(workspace);
  const [now, head] = await Promise.all([snapshotOf(workspace), snapshotOfHead(workspace)]);
  if (now !== head || !hasRepository(workspace)) return head;
  const fork = await forkFromDefault(workspace.repository);
  return fork === undefined ? head : snapshotOfCommit(workspace, fork);
}

/** The commit that a whole branch is measured from, whatever is uncommitted. Before the first commit there is none. */
export async function branchStart(root: string): Promise<string | undefined> {
  const workspace = await openWorkspace(root);
  if (!hasRepository(workspace) || !(await findCommit(workspace.repository, "HEAD"))) return undefined;
  const fork = await forkFromDefault(workspace.repository);
  if (fork !== undefined) return fork;
  const message =
    "Where this branch left the default branch cannot be told, so its commits would go unjudged. " +
    "Fetch that branch with its history, and name it with --base.";
  throw new OpcError("unknown-base", message, EXIT.usage);
}

/** Before the first commit, and outside a repository, this holds no files. */
export async function snapshotOfHead(workspace: Workspace): Promise<string> {
  return snapshotOfCommit(
    workspace,
    hasRepository(workspace) ? await findCommit(workspace.repository, "HEAD") : undefined,
  );
}

/** As in a pull request, what `ref` gained after this work left it is not part of the change. */
async function forkFrom(workspace: Workspace, ref: string): Promise<string> {
  const commit = hasRepository(workspace) ? await findCommit(workspace.repository, ref) : undefined;
  if (commit) return (await mergeBase(workspace.repository, commit)) ?? commit;
  const message = `The base "${ref}" is not a branch, tag or commit here. Check the name, or fetch it first.`;
  throw new OpcError("unknown-base", message, EXIT.usage);
}

const DEFAULT_BRANCHES = ["main", "master", "trunk"];

/** The remote's default branch comes first: commits that only the local one has are still work to be judged. */
async function forkFromDefault(repository: Repository): Promise<string | undefined> {
  const place = { cwd: repository.top };
  const configured = await ask(place, ["config", "init.defaultBranch"]);
  const names = configured ? [...DEFAULT_BRANCHES, configured] : DEFAULT_BRANCHES;
  const wanted = [
    ...["HEAD", ...names].map((name) => `refs/remotes/origin/${name}`),
    ...names.map((name) => `refs/heads/${name}`),
  ];
  const present = fromBytes(await git(place, ["for-each-ref", "--format=%(refname)", ...wanted])).split("\n");
  const branch = wanted.find((ref) => present.includes(ref));
  return branch === undefined ? undefined : mergeBase(repository, branch);
}

async function mergeBase(repository: Repository, other: string): Promise<string | undefined> {
  const head = await findCommit(repository, "HEAD");
  return head && ask({ cwd: repository.top }, ["merge-base", head, other]);
}

/** The snapshot that a clean checkout of a commit would give. */
export function snapshotOfCommit(workspace: Workspace, commit: string | undefined): Promise<string> {
  return withScratch(workspace, async (scratch) => {
    const { repository } = workspace;
    const place = { ...writing(workspace, join(scratch, "index")), cwd: repository.top };
    const tree = commit && (await ask(place, ["rev-parse", "--verify", "--quiet", `${commit}:${repository.prefix}`]));
    if (!tree) return writeTree(place);

    const [shared, folders] = await Promise.all([
      git(place, ["ls-tree", "-z", "-r", "--name-only", tree, "--", ...SHARED_FOLDERS]),
      git(place, ["ls-tree", "-z", "-r", "-d", tree]),
    ]);
    const submodules = records(folders).filter((entry) => entry.startsWith(SUBMODULE_MODE));
    const own = records(shared).filter(isOwnFile);
    const entries = [
      ...own.map((path) => noEntry(repository, path)),
      ...(await laidIn(workspace, workspace.folder, submodules)),
    ];
    if (entries.length === 0) return tree;
    await git(place, ["read-tree", tree]);
    await setEntries(place, entries);
    return writeTree(place);
  });
}

/** Index entries that replace each checked-out submodule among `entries` by the files of the commit it names. */
async function laidIn(workspace: Workspace, folder: string, entries: Bytes[]): Promise<Bytes[]> {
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
    const files = await laidIn(workspace, inner, records(listing.stdout.toString("latin1")));
    result.push([noEntry(repository, path), ...files.map((file) => file.replace("\t", () => `\t${path}/`))]);
  }
  return result.flat();
}
