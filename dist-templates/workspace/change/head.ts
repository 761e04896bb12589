/** Keeps a base true when HEAD moves: what a switch, pull or rebase brings is not part of a run's change. */
import type { HeadState } from "#protocol/base.ts";
import { snapshotOfCommit } from "../git/base.ts";
import { plainHead } from "../git/head-files.ts";
import { currentBranch, findCommit, mergeBase, type Repository } from "../git/repository.ts";
import { fromBytes, git, tryGit } from "../git/run.ts";
import { hasRepository, type Workspace } from "../git/store.ts";
import { applyDifference } from "./overlay.ts";

interface Commit {
  id: string;
  parents: string[];
  /** It was made here after the earlier state, and did not arrive from elsewhere. */
  own: boolean;
}

/** Reflog messages of commands that only move HEAD to a commit that already exists. */
const MOVED_ONLY =
  /^(checkout|reset|clone|initial pull)\b|^(rebase|pull)\b[^(]*\((start|finish|abort|reset)\):|^(merge|pull)\b[^(]*: Fast-forward$/;
const REFLOG_FORMAT = ["--date=unix", "--format=%gd %H %gs"];
const MAX_REFLOG_ENTRIES = 10_000;

/** Nearly every effect asks for HEAD, which seldom moves. */
let latest: { stamp: string; head: HeadState } | undefined;

export async function readHead(workspace: Workspace): Promise<HeadState | undefined> {
  if (!hasRepository(workspace)) return undefined;
  const { repository } = workspace;
  const time = Math.floor(Date.now() / 1000);
  const stamp = plainHead(repository)?.stamp;
  if (latest && latest.stamp === stamp) return { ...latest.head, time };
  const [commit, merging, branch, [reflog]] = await Promise.all([
    findCommit(repository, "HEAD"),
    findCommit(repository, "MERGE_HEAD"),
    currentBranch(repository),
    readReflog(repository, 1),
  ]);
  const head = { commit, merging, branch, time, reflog: reflog?.key };
  if (stamp !== undefined && stamp === plainHead(repository)?.stamp) latest = { stamp, head: { ...head } };
  return head;
}

/** Whether HEAD is now on another line of work, which lacks commits that it had. A rebase or an amend is not that. */
export async function hasSwitched({ repository }: Workspace, then: HeadState, now: HeadState): Promise<boolean> {
  if (!then.commit || then.commit === now.commit) return false;
  if (then.branch !== undefined && then.branch === now.branch) return false;
  return !now.commit || (await mergeBase(repository, then.commit, [now.commit])) !== then.commit;
}

/** `snapshot`, which was a base when HEAD stood at `then`, with what other people's commits have changed since. */
export async function followHead(
  workspace: Workspace,
  snapshot: string,
  then: HeadState,
  now: HeadState,
): Promise<string> {
  if (then.commit === now.commit && then.merging === now.merging) return snapshot;
  const { repository } = workspace;
  const tips = commitsOf(now);
  let base = snapshot;
  const apply = async (from: string | undefined, to: string | undefined): Promise<void> => {
    const [before, after] = await Promise.all([snapshotOfCommit(workspace, from), snapshotOfCommit(workspace, to)]);
    base = await applyDifference(workspace, base, before, after);
  };
  if (then.commit && (await hasSwitched(workspace, then, now))) {
    await apply(then.commit, await mergeBase(repository, then.commit, tips));
  }

  // Each stretch of other people's commits ends at HEAD, or under a commit that was made here.
  const commits = await newCommits(repository, then, tips);
  const ends = new Set([...tips, ...commits.flatMap(({ own, parents }) => (own ? parents : []))]);
  const known = commitsOf(then);
  for (const { id, own } of commits) {
    if (!own && ends.has(id)) await apply(await mergeBase(repository, id, known), id);
    if (own || ends.has(id)) known.push(id);
  }
  return base;
}

/** The commits up to `head` that were made here since `then`, parents first. */
export async function ownCommitsSince({ repository }: Workspace, then: HeadState, head: string): Promise<string[]> {
  return (await newCommits(repository, then, [head])).flatMap(({ id, own }) => (own ? id : []));
}

function commitsOf({ commit, merging }: HeadState): string[] {
  return [commit, merging].filter((id) => id !== undefined);
}

/** The commits that HEAD has gained, parents first. */
async function newCommits(repository: Repository, then: HeadState, tips: string[]): Promise<Commit[]> {
  if (tips.length === 0) return [];
  const options = { cwd: repository.top };
  const range = [...tips, "--not", ...commitsOf(then)];
  const [listed, unpublished, identity, reflog] = await Promise.all([
    git(options, ["rev-list", "--topo-order", "--reverse", "--parents", ...range]),
    git(options, ["rev-list", "--format=%H %ct <%ce>", ...range, "--remotes"]),
    tryGit(options, ["var", "GIT_COMMITTER_IDENT"]),
    readReflog(repository, MAX_REFLOG_ENTRIES),
  ]);

  const own = new Set<string>();
  for (const { key, time, commit, message } of reflog) {
    if (key === then.reflog || time < then.time) break;
    if (!MOVED_ONLY.test(message)) own.add(commit);
  }
  // An agent may also commit in another worktree, and then merge that here.
  for (const [, id = "", time, email = ""] of fromBytes(unpublished).matchAll(/^(\w+) (\d+) (<.*>)$/gm)) {
    if (Number(time) > then.time && identity.stdout.includes(email)) own.add(id);
  }
  // Without a reflog that shows this move, nothing proves that a commit came from elsewhere.
  const isLogged = reflog.length > 0 && (reflog[0]?.key !== then.reflog || tips[0] === then.commit);
  return listed
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [id = "", ...parents] = line.split(" ");
      return { id, parents, own: !isLogged || own.has(id) };
    });
}

interface ReflogEntry {
  key: string;
  time: number;
  commit: string;
  message: string;
}

/** Newest first. It is empty before the first commit, and where reflogs are turned off. */
async function readReflog({ top }: Repository, count: number): Promise<ReflogEntry[]> {
  const args = ["log", "--walk-reflogs", "--no-show-signature", `--max-count=${count}`, ...REFLOG_FORMAT, "HEAD", "--"];
  const { stdout } = await tryGit({ cwd: top }, args);
  return [...stdout.toString().matchAll(/^\S+@\{(\d+)\} (\w+) (.*)$/gm)].map(([, time, commit = "", message = ""]) => ({
    key: `${time} ${commit} ${message.split(":", 1)[0]}`,
    time: Number(time),
    commit,
    message,
  }));
}

/** The project's commit that a step's copy was made on. The copy's own commits are not in the project's repository. */
export async function commitUnder(project: Workspace, copy: Workspace): Promise<string | undefined> {
  const history = await git({ cwd: copy.repository.top }, ["rev-list", "--first-parent", "--max-count=1000", "HEAD"]);
  const present = await git({ cwd: project.repository.top }, ["cat-file", "--batch-check"], history);
  return /^\w+(?= commit )/m.exec(present)?.[0];
}
