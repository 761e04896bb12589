/** Brings a finished run's work to `origin`, as one branch. Each part is safe to repeat. */
import type { Run } from "#runtime/runs/run.ts";
import { OpcError } from "#system/errors.ts";
import { oneLine } from "#system/terminal.ts";
import { git, terminated, tryGit } from "#workspace/git/run.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { findEdits } from "../state/edits.ts";
import { NETWORK_LIMITS } from "../state/scratch-repository.ts";
import { originError } from "./mirror.ts";

const NOBODY = { name: "opc", email: "opc@localhost" };

/** Commits what the run left uncommitted. Gives whether there was anything. */
export async function commitWork({ tree, id, workflow, opened }: Run): Promise<boolean> {
  const workspace = await openWorkspace(tree);
  const { names } = await findEdits(workspace);
  if (names.length === 0) return false;
  const options = { cwd: workspace.repository.top };
  await git(options, ["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], terminated(names));
  if ((await tryGit(options, ["diff-index", "--quiet", "--cached", "HEAD", "--"])).code === 0) return false;
  const isKnown = (await tryGit(options, ["var", "GIT_COMMITTER_IDENT"])).code === 0;
  const identity = isKnown ? [] : ["-c", `user.name=${NOBODY.name}`, "-c", `user.email=${NOBODY.email}`];
  // The inputs are prompts, which stay off `origin`.
  const title = oneLine(`Run ${workflow.name}${opened.subject === undefined ? "" : ` for ${opened.subject}`}`);
  await git(options, [...identity, "commit", "--quiet", "--message", title, "--message", `Opc-Run: ${id}`]);
  return true;
}

/** Gives the branch, or nothing if the run changed nothing, or its flow has pushed the work itself. */
export async function pushWork({ tree, id }: Run): Promise<string | undefined> {
  const options = { cwd: tree, env: NETWORK_LIMITS };
  const branch = `opc/${id}`;
  const head = (await git(options, ["rev-parse", "HEAD"])).trim();
  const fetched = await tryGit(options, [
    "fetch",
    "--quiet",
    "--prune",
    "--no-tags",
    "--no-recurse-submodules",
    "origin",
  ]);
  if (fetched.code !== 0) throw originError(fetched.stderr);
  const listed = await git(options, [
    "for-each-ref",
    "--format=%(refname:lstrip=3)",
    "--contains",
    head,
    "refs/remotes/origin",
  ]);
  if (listed !== "") return listed.split("\n").includes(branch) ? branch : undefined;
  const { code, stderr } = await tryGit(options, [
    "push",
    "--quiet",
    "--no-follow-tags",
    "origin",
    `${head}:refs/heads/${branch}`,
  ]);
  if (code === 0) return branch;
  throw new OpcError("not-delivered", `The run is done, but \`origin\` refused its branch ${branch}:\n${stderr}`);
}
