/** Chooses what a new run's change is measured from. */
import type { RunStart } from "#protocol/base.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { snapshotOfCommit } from "../git/base.ts";
import { findCommit, mergeBase } from "../git/repository.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { hasRepository, openWorkspace, type Workspace } from "../git/store.ts";
import { readHead } from "./head.ts";
import { findFork } from "./trunk.ts";

interface BaseRequest {
  /** Whether the run has a `write` role. Its change is then what it does from here on. */
  writes: boolean;
  /** `--base REF`. */
  ref?: string;
  /** `base` of opc.yaml. */
  trunk?: string;
}

export interface Base {
  /** The snapshot that `since: run` means. */
  base: string;
  start: RunStart;
  notices?: string[];
}

export async function chooseBase(root: string, { writes, ref, trunk }: BaseRequest): Promise<Base> {
  const workspace = await openWorkspace(root);
  const head = await readHead(workspace);
  if (ref !== undefined) {
    const commit = await forkFrom(workspace, ref);
    return { base: await snapshotOfCommit(workspace, commit), start: { from: "ref", head, commit } };
  }
  if (writes) return { base: await snapshotOf(workspace), start: { from: "files", head } };
  const { snapshot, commit, doubt } = await branchBase(workspace, trunk);
  return { base: snapshot, start: { from: "trunk", head, commit }, notices: doubt === undefined ? undefined : [doubt] };
}

/** The files where the current branch left the trunk. Before the first commit, and without git, there are none. */
export async function branchBase(
  workspace: Workspace,
  trunk: string | undefined,
): Promise<{ snapshot: string; commit?: string; doubt?: string }> {
  const fork = hasRepository(workspace) ? await findFork(workspace.repository, trunk) : undefined;
  return { ...fork, snapshot: await snapshotOfCommit(workspace, fork?.commit) };
}

/** The commit where the current branch left the trunk, for callers that cannot go by a guess. */
export async function branchStart(root: string, trunk?: string): Promise<string | undefined> {
  const workspace = await openWorkspace(root);
  const named = trunk === undefined || /^(HEAD|@)/.test(trunk) ? undefined : await branchBase(workspace, trunk);
  const isNamedSure = named !== undefined && named.doubt === undefined;
  // A branch that names itself as the trunk would have no change, so the usual trunks are tried first.
  if (isNamedSure && named.commit !== (await readHead(workspace))?.commit) return named.commit;
  const usual = await branchBase(workspace, undefined);
  if (usual.doubt === undefined) return usual.commit;
  if (isNamedSure) return named.commit;
  const message =
    "Where this branch left the default branch cannot be told, so its commits would go unjudged. " +
    "Fetch that branch with its history, and name it with --base.";
  throw new OpcError("unknown-base", message, EXIT.usage);
}

/** As in a pull request, what `ref` gained after this work left it is not part of the change. */
async function forkFrom(workspace: Workspace, ref: string): Promise<string> {
  const { repository } = workspace;
  const commit = hasRepository(workspace) ? await findCommit(repository, ref) : undefined;
  if (!commit) {
    const message = `The base "${ref}" is not a branch, tag or commit here. Check the name, or fetch it first.`;
    throw new OpcError("unknown-base", message, EXIT.usage);
  }
  const head = await findCommit(repository, "HEAD");
  return (head && (await mergeBase(repository, head, [commit]))) ?? commit;
}
