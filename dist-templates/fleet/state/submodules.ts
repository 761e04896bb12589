/** A project's commit only names a submodule's commit. No checkpoint and no push of the project carries that one along. */
import { join } from "node:path";
import { OpcError } from "#system/errors.ts";
import { look } from "#workspace/git/disk.ts";
import { type Bytes, fromBytes, git, listOf, tryGit } from "#workspace/git/run.ts";

const GITLINK = /:\d+ 160000 \w+ (\w+) \w\0([^\0]+)\0/g;

export async function submoduleHead(top: string, path: Bytes): Promise<string> {
  return (await git({ cwd: join(top, fromBytes(path)) }, ["rev-parse", "HEAD"])).trim();
}

/** Whether the submodule has that commit, and no branch of its remotes does. */
export async function isUnpushed(top: string, path: Bytes, commit: string): Promise<boolean> {
  if (!look(top, `${path}/.git`)) return false;
  const args = ["rev-list", "--max-count=1", commit, "--not", "--remotes"];
  return (await tryGit({ cwd: join(top, fromBytes(path)) }, args)).stdout.length > 0;
}

/** No other clone could check `to` out, if it names a submodule's commit that is only here. */
export async function refuseUnpushedSubmodules(top: string, from: string, to: string): Promise<void> {
  if (from === to) return;
  const changes = await git({ cwd: top }, ["diff-tree", "-r", "-z", "--ignore-submodules=none", from, to]);
  const unpushed: Bytes[] = [];
  for (const [, commit = "", path = ""] of changes.matchAll(GITLINK)) {
    if (await isUnpushed(top, path, commit)) unpushed.push(path);
  }
  if (unpushed.length === 0) return;
  const message = `The run cannot be stored: it committed the submodule ${listOf(unpushed)} at a commit that is on no remote. Push the submodule before committing it.`;
  throw new OpcError("submodule-not-pushed", message);
}
