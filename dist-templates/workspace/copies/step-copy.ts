/**
 * A step's copy is a repository of its own that borrows the project's objects. One made by `git worktree add` would write
 * into `.git`, which a host's sandbox forbids, and would outlive a deleted run.
 */
import { appendFileSync, copyFileSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { HOSTS } from "#protocol/hosts.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { findCopy } from "../copy-folders.ts";
import { filesIn, type StoredFile, storedAmong } from "../git/diff.ts";
import { copyFile, removeFile } from "../git/disk.ts";
import { ownFileTest, ownIgnoreRules, SHARED_FOLDERS } from "../git/own-files.ts";
import { findCommit } from "../git/repository.ts";
import { type GitOptions, git, records, terminated, toBytes } from "../git/run.ts";
import { noEntry, setEntries, snapshotOf, writeTree } from "../git/snapshot.ts";
import { hasRepository, lenders, openWorkspace, type Workspace, writing } from "../git/store.ts";
import { whyLeftOut } from "../git/stray-files.ts";
import { copyFilterState } from "./filter-state.ts";
import { releaseFolder } from "./location.ts";
import { editsBesideProject } from "./work.ts";

const IDENTITY = { GIT_AUTHOR_NAME: "opc", GIT_AUTHOR_EMAIL: "", GIT_COMMITTER_NAME: "opc", GIT_COMMITTER_EMAIL: "" };

/** Copies the current files of `source` to `top`, and gives the folder there that stands for the project root. */
export async function makeCopy(source: Workspace, top: string): Promise<string> {
  const { prefix } = source.repository;
  // It gets its name only once it is whole.
  if (existsSync(top)) return resolve(top, prefix);
  const draft = `${top}.draft`;
  rmSync(draft, { recursive: true, force: true });
  const folder = resolve(draft, prefix);
  mkdirSync(join(folder, ".opc"), { recursive: true });
  const options = { cwd: draft, env: IDENTITY };
  await startRepository(source, options);

  const files = await filesIn(source, await snapshotOf(source));
  const names = new Set([...files.map((file) => file.name), ...(await ownFiles(source))]);
  for (const path of names) copyFile(source.folder, folder, path);
  await commitFiles(source, options, files);
  renameSync(draft, top);
  return resolve(top, prefix);
}

/** Commits the files on top of the project's HEAD, so that git there shows only the work that is to come. */
async function commitFiles(source: Workspace, options: GitOptions, files: StoredFile[]): Promise<void> {
  const { repository } = source;
  const head = hasRepository(source) ? await findCommit(repository, "HEAD") : undefined;
  if (repository.prefix !== "" && head) await git(options, ["read-tree", head]);
  const old = records(await git({ cwd: join(options.cwd, repository.prefix) }, ["ls-files", "-z", "--full-name"]));
  const stored = await storedAmong(
    source,
    files.map(({ version }) => version),
  );
  const prefix = toBytes(repository.prefix);
  const entries = files
    .filter(({ version }) => stored.has(version.id))
    .map(({ name, version }) => `${version.mode} ${version.id}\t${prefix}${name}`);
  await setEntries(options, [...old.map((path) => noEntry(repository, path)), ...entries]);
  // What lies outside the project or a sparse checkout, or is masked by a sandbox, has not been copied.
  await git(options, ["checkout-index", "-z", "--stdin"], await git(options, ["ls-files", "-z", "--deleted"]));
  await copyEditsBesideProject(source, options);
  await git(options, ["update-index", "-q", "--refresh"]);

  const message = ["--no-gpg-sign", "-m", "The files when this copy was made"];
  const commit = await git(options, [
    "commit-tree",
    ...message,
    ...(head ? ["-p", head] : []),
    await writeTree(options),
  ]);
  writeWhole(join(options.cwd, ".git/HEAD"), commit);
}

/** The project's commands may read the rest of the repository, so that is as on disk too. */
async function copyEditsBesideProject(source: Workspace, options: GitOptions): Promise<void> {
  const { top } = source.repository;
  const names = (await editsBesideProject(source)).filter((name) => !name.endsWith("/") && !whyLeftOut(top, name));
  if (names.length === 0) return;
  for (const name of names) removeFile(options.cwd, name);
  for (const name of names) copyFile(top, options.cwd, name);
  await git(options, ["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], terminated(names));
}

/** Gives the new repository the history, settings and ignore rules of the old. */
async function startRepository(source: Workspace, options: GitOptions): Promise<void> {
  const { commonDir, format, top } = source.repository;
  const gitDir = join(options.cwd, ".git");
  await git(options, ["init", "--quiet", "--template=", `--object-format=${format}`]);
  writeWhole(
    join(gitDir, "objects/info/alternates"),
    `${[join(source.store, "objects"), ...lenders(source)].join("\n")}\n`,
  );
  mkdirSync(join(gitDir, "info"));
  for (const file of ["shallow", "info/exclude", "info/attributes"]) {
    if (existsSync(join(commonDir, file))) copyFileSync(join(commonDir, file), join(gitDir, file));
  }
  appendFileSync(join(gitDir, "info/exclude"), `\n${ownIgnoreRules(source.folder).join("\n")}\n`);
  if (!hasRepository(source)) return;
  copyFilterState(source.repository, gitDir);
  const kinds = ["refs/heads", "refs/remotes", "refs/tags"];
  const refs = await git({ cwd: top }, ["for-each-ref", "--format=%(objectname) %(refname)", ...kinds]);
  writeWhole(join(gitDir, "packed-refs"), Buffer.from(refs, "latin1"));
  await git(options, ["config", "include.path", join(commonDir, "config")]);
  // These come after the include, so that they hold whatever it says.
  appendFileSync(join(gitDir, "config"), "[core]\n\tbare = false\n\tsparseCheckout = false\n[gc]\n\tauto = 0\n");
}

/** The build and the installed hooks, which no snapshot holds and an agent that starts in a copy needs. */
export async function ownFiles(source: Workspace): Promise<string[]> {
  const options = writing(source, join(source.store, "scratch/no-index"));
  const skipped = [RUNS_FOLDER, "worktrees"].map((folder) => `--exclude=**/${folder}/`);
  const listed = await git(options, ["ls-files", "-z", "--others", ...skipped, "--", ...SHARED_FOLDERS]);
  // A snapshot has the hosts' settings only if git does not ignore them.
  const settings: string[] = Object.values(HOSTS).map(({ hookSettings }) => hookSettings);
  const isOwnFile = ownFileTest(source.folder);
  return records(listed).filter((path) => isOwnFile(path) || settings.includes(path));
}

export async function openCopy(root: string, copy: string): Promise<Workspace> {
  // Without its own repository, git would take the folder for a part of whatever lies around it.
  if (existsSync(copy) && existsSync(join(topOf(root, copy), ".git"))) return openWorkspace(root, copy);
  const message = `The step's copy ${copy} is gone or has lost its .git folder. Put it back, or start a new run.`;
  throw new OpcError("worktree", message);
}

export function removeCopy(root: string, copy: string): void {
  if (!existsSync(copy) && !findCopy(copy)) return;
  const top = topOf(root, copy);
  // Half of a copy would read as a change that deletes the other half.
  if (existsSync(top)) renameSync(top, `${top}.removed`);
  releaseFolder(root, top);
}

function topOf(root: string, copy: string): string {
  const found = findCopy(copy);
  if (found && [resolve(root), realpathSync(root)].includes(found.owner)) return found.top;
  throw new OpcError("worktree", `${copy} is not a copy of this project. If the project has moved, move it back.`);
}
