/** Finds the commit at which the current branch left the trunk. */
import { EXIT, OpcError } from "#system/errors.ts";
import { currentBranch, findCommit, mergeBase, type Repository } from "../git/repository.ts";
import { ask, fromBytes, git } from "../git/run.ts";

export interface Fork {
  commit: string;
  /** No trunk was found, so `commit` is a guess. This tells the user so. */
  doubt?: string;
}

const DEFAULT_NAMES = ["main", "master", "trunk"];
/** Trunks of projects that keep the default branch for releases. */
const DEVELOPMENT_NAMES = ["develop", "development", "dev"];
const USUAL_REMOTES = ["origin", "upstream"];
const MAX_GUESSED_BRANCHES = 200;

/** `setting` is `base` of opc.yaml. Before the first commit there is no fork. */
export async function findFork(repository: Repository, setting?: string): Promise<Fork | undefined> {
  const [head, merging, trunks] = await Promise.all([
    findCommit(repository, "HEAD"),
    findCommit(repository, "MERGE_HEAD"),
    setting === undefined ? usualTrunks(repository) : namedTrunk(repository, setting),
  ]);
  if (!head) return undefined;
  if (setting !== undefined && trunks.length === 0) {
    const message = `\`base\` in .opc/opc.yaml is "${setting}", which is not a branch here. Check the name, or fetch it first.`;
    throw new OpcError("unknown-base", message, EXIT.usage);
  }
  const fork = await mergeBase(repository, head, trunks);
  if (!fork) return guessFork(repository, head);
  // While the trunk is being merged in, its files are on disk before its commits are in HEAD.
  const merged = merging && (await mergeBase(repository, merging, trunks));
  const isNewer = merged && (await mergeBase(repository, fork, [merged])) === fork;
  return { commit: isNewer ? merged : fork };
}

/** Remote trunks come first: commits that only a local one has are still work to be judged. */
async function usualTrunks(repository: Repository): Promise<string[]> {
  const [configured, branch] = await Promise.all([
    ask({ cwd: repository.top }, ["config", "init.defaultBranch"]),
    currentBranch(repository),
  ]);
  const defaults = configured ? [...DEFAULT_NAMES, configured] : DEFAULT_NAMES;
  const names = [...defaults, ...DEVELOPMENT_NAMES];
  const { remote, local } = await branchesCalled(repository, ["HEAD", ...names]);
  if (remote.length > 0) return remote;
  // Beside another trunk, a local "dev" that is checked out may be someone's feature branch.
  const others = local.filter((ref) => ref !== `refs/heads/${branch}`);
  return others.length === 0 || defaults.includes(branch ?? "") ? local : others;
}

async function namedTrunk(repository: Repository, name: string): Promise<string[]> {
  const remote = name === "HEAD" ? [] : (await branchesCalled(repository, [name])).remote;
  if (remote.length > 0) return remote;
  const commit = await findCommit(repository, name);
  return commit ? [commit] : [];
}

/** Other remotes, which may be backups or deployments, count only where the usual ones have no such branch. */
async function branchesCalled(repository: Repository, names: string[]): Promise<{ remote: string[]; local: string[] }> {
  const patterns = names.flatMap((name) => [`refs/remotes/*/${name}`, `refs/heads/${name}`]);
  const refs = await listRefs(repository, patterns);
  const remote = refs.filter((ref) => ref.startsWith("refs/remotes/"));
  const usual = remote.filter((ref) => USUAL_REMOTES.includes(ref.split("/")[2] ?? ""));
  // As a pattern, "dev" also lists "dev/topic".
  const local = refs.filter((ref) => names.includes(ref.replace(/^refs\/heads\//, "")));
  return { remote: usual.length > 0 ? usual : remote, local };
}

/** The nearest other branch is the best guess. With none, only what is uncommitted can be told apart. */
async function guessFork(repository: Repository, head: string): Promise<Fork> {
  const options = ["--no-contains", head, "--sort=-committerdate", `--count=${MAX_GUESSED_BRANCHES}`];
  const [branch, refs] = await Promise.all([
    currentBranch(repository),
    listRefs(repository, [...options, "refs/heads", "refs/remotes"]),
  ]);
  const others = refs.filter((ref) => ref.replace(/^refs\/remotes\/[^/]+\//, "") !== branch);
  const commit = await mergeBase(repository, head, others);
  const result = commit
    ? `the change is measured from ${commit.slice(0, 7)}, where this branch left the nearest other one`
    : "only what is uncommitted is judged, and none of this branch's commits";
  const hint = "Fetch the trunk with its history if it is missing, and name it with `base` in .opc/opc.yaml or --base.";
  return { commit: commit ?? head, doubt: `No trunk was found, so ${result}. ${hint}` };
}

async function listRefs({ top }: Repository, args: string[]): Promise<string[]> {
  const output = await git({ cwd: top }, ["for-each-ref", "--format=%(refname)", ...args]);
  return fromBytes(output).split("\n").filter(Boolean);
}
