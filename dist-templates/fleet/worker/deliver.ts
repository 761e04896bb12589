/** Brings a finished run's work to `origin`, as one branch. Each part is safe to repeat. */
import type { Run } from "#runtime/runs/run.ts";
import { OpcError } from "#system/errors.ts";
import { oneLine } from "#system/terminal.ts";
import { look } from "#workspace/git/disk.ts";
import { ask, type Bytes, fromBytes, git, terminated, tryGit } from "#workspace/git/run.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { editsInside, findEdits } from "../state/edits.ts";
import { NETWORK_LIMITS } from "../state/scratch-repository.ts";
import { isUnpushed, submoduleHead } from "../state/submodules.ts";
import { originError } from "./mirror.ts";
import { setUpFiles } from "./set-up-files.ts";

const NOBODY = { name: "opc", email: "opc@localhost" };

/** Commits what the run left uncommitted, without what its set-up made. Gives whether there was anything. */
export async function commitWork(run: Run): Promise<boolean> {
  const { tree, id, workflow, opened } = run;
  const workspace = await openWorkspace(tree);
  const { top } = workspace.repository;
  const [edits, ofSetUp] = [await findEdits(workspace), await setUpFiles(run)];
  const submodules = edits.submodules.filter((path) => look(top, `${path}/.git`));
  for (const path of submodules) await checkSubmodule(top, path, ofSetUp);
  // Staging a file of a submodule would put it in the submodule's place.
  const isOutside = (name: Bytes): boolean => !submodules.some((path) => name.startsWith(`${path}/`));
  const names = [...edits.submodules, ...edits.names].filter((name) => isOutside(name) && !ofSetUp.has(name));
  const options = { cwd: top };
  if (edits.hasStaged && ofSetUp.size > 0) {
    const reset = ["--literal-pathspecs", "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"];
    await git(options, reset, terminated([...ofSetUp]));
  }
  await git(options, ["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], terminated(names));
  const differs = ["diff-index", "--quiet", "--cached", "--ignore-submodules=none", "HEAD", "--"];
  if ((await tryGit(options, differs)).code === 0) return false;
  const isKnown = (await tryGit(options, ["var", "GIT_COMMITTER_IDENT"])).code === 0;
  const identity = isKnown ? [] : ["-c", `user.name=${NOBODY.name}`, "-c", `user.email=${NOBODY.email}`];
  // The inputs are prompts, which stay off `origin`.
  const title = oneLine(`Run ${workflow.name}${opened.subject === undefined ? "" : ` for ${opened.subject}`}`);
  await git(options, [...identity, "commit", "--quiet", "--message", title, "--message", `Opc-Run: ${id}`]);
  return true;
}

/** A branch of the project can only name a commit that the submodule's own remote has. */
async function checkSubmodule(top: string, path: Bytes, ofSetUp: ReadonlySet<Bytes>): Promise<void> {
  const head = await submoduleHead(top, path);
  const isEdited = (await editsInside(top, path, head)).some((name) => !ofSetUp.has(name));
  const hasMoved = head !== (await ask({ cwd: top }, ["rev-parse", "--quiet", "--verify", `HEAD:${fromBytes(path)}`]));
  if (!isEdited && !(hasMoved && (await isUnpushed(top, path, head)))) return;
  const message = `The run is done, but its edits inside the submodule ${fromBytes(path)} are on no remote. Take it with \`opc pull\`, and commit and push them there.`;
  throw new OpcError("not-delivered", message);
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
