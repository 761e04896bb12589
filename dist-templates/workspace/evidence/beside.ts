/**
 * When the project is a subfolder, a snapshot holds only that folder, but the gate's commands can read the rest of the
 * repository. Evidence notes how the rest was, and covers no commit that holds something else there.
 */
import { accessSync, constants } from "node:fs";
import { join, posix } from "node:path";
import { look } from "../git/disk.ts";
import { findCommit, type Repository } from "../git/repository.ts";
import { type Bytes, fromBytes, git, onDisk, records, terminated, tryGit } from "../git/run.ts";
import { type Workspace, withScratch, writing } from "../git/store.ts";

export interface Beside {
  /** HEAD at the time. */
  head?: string;
  /** What differed from it: the id of the content by the path from the top of the repository; empty if deleted. */
  files: Record<Bytes, string>;
}

export const STATUS_OPTIONS = [
  "--porcelain",
  "-z",
  "--no-renames",
  "--untracked-files=all",
  "--ignore-submodules=none",
];

/** Pathspecs, for git at the top of the repository, that leave out the project. */
export function outsideProject({ prefix }: Repository): string[] {
  return [`:(exclude,literal)${prefix}`];
}

/** Nothing for a project that is its whole repository. */
export async function readBeside(workspace: Workspace): Promise<Beside | undefined> {
  const { repository } = workspace;
  if (repository.prefix === "") return undefined;
  const { top } = repository;
  const [head, status] = await Promise.all([
    findCommit(repository, "HEAD"),
    git({ cwd: top }, ["status", ...STATUS_OPTIONS, "--", ".", ...outsideProject(repository)]),
  ]);
  const names = [...new Set(records(status).map((entry) => entry.slice("XY ".length)))];
  const files = new Map(names.filter((name) => !look(top, name)).map((name) => [name, ""]));
  const present = names.filter((name) => !name.endsWith("/") && isReadable(top, name));
  if (present.length > 0) {
    const entries = await withScratch(workspace, async (scratch) => {
      const options = { ...writing(workspace, join(scratch, "index")), cwd: top };
      await git(options, ["update-index", "-z", "--add", "--replace", "--info-only", "--stdin"], terminated(present));
      return git(options, ["ls-files", "-z", "--stage"]);
    });
    for (const [, id = "", name = ""] of entries.matchAll(/\d+ (\w+) 0\t([^\0]+)\0/g)) files.set(name, id);
  }
  return { head, files: Object.fromEntries(files) };
}

function isReadable(top: string, name: Bytes): boolean {
  const found = look(top, name);
  if (found?.isSymbolicLink()) return true;
  if (found?.isDirectory()) return look(top, `${name}/.git`) !== undefined;
  try {
    accessSync(onDisk(top, name), constants.R_OK);
    return found?.isFile() === true;
  } catch {
    return false;
  }
}

/** Whether a commit holds, beside the project, only what the gate ran with. */
export async function coversCommit(
  repository: Repository,
  beside: Beside | undefined,
  commit: string,
): Promise<boolean> {
  if (beside?.head === undefined) return true;
  const args = ["diff-tree", "-r", "-z", "--no-renames", beside.head, commit, "--", ".", ...outsideProject(repository)];
  const { code, stdout } = await tryGit({ cwd: repository.top }, args);
  const changed = [...stdout.toString("latin1").matchAll(/:\d+ \d+ \w+ (\w+) (\w)\0([^\0]+)\0/g)];
  return code === 0 && changed.every(([, id, status, name = ""]) => beside.files[name] === (status === "D" ? "" : id));
}

/** A path from the top of the repository, as seen from the project. */
export function fromProject({ prefix }: Repository, name: Bytes): string {
  return posix.relative(`/${prefix}`, `/${fromBytes(name)}`);
}
