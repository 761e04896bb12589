/** How a repository's files differ from HEAD. Only that is stored, so a checkpoint costs little in a large project. */
import { join } from "node:path";
import { isDecisionRecord } from "#system/project.ts";
import { look } from "#workspace/git/disk.ts";
import { ownFileTest } from "#workspace/git/own-files.ts";
import { type Bytes, fromBytes, git, records, toBytes, tryGit } from "#workspace/git/run.ts";
import type { Workspace } from "#workspace/git/store.ts";
import { SUBMODULE_MODE } from "#workspace/git/survey.ts";

/** Paths start at the top of the repository. */
export interface Edits {
  /** Absent before the first commit. */
  head?: string;
  branch?: string;
  /** Added, changed or deleted. */
  names: Bytes[];
  untracked: Set<Bytes>;
  /** Those that have moved, hold edits or are gone. What differs in them is among `names`, as files. */
  submodules: Bytes[];
  hasStaged: boolean;
}

const STATUS = ["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
/** How many words come before the path, for each kind of line. */
const FIELDS: Record<string, number> = { "1": 8, u: 10, "?": 1 };

/** Leaves out what opc builds and installs, but not debt or accepted findings. */
export async function findEdits(workspace: Workspace, env?: Record<string, string>): Promise<Edits> {
  const { top, prefix } = workspace.repository;
  const isOwn = ownFileTest(workspace.folder);
  const start = toBytes(prefix);
  const isBuilt = (name: Bytes): boolean =>
    name.startsWith(start) && isOwn(name.slice(start.length)) && !isDecisionRecord(name.slice(start.length));

  const edits: Edits = { names: [], untracked: new Set(), submodules: [], hasStaged: false };
  const lines = await git({ cwd: top, env }, [...STATUS, "--untracked-files=all", "--ignore-submodules=none"]);
  for (const line of records(lines)) {
    const words = line.split(" ");
    const [kind = "", state = "", detail = ""] = words;
    if (state === "branch.oid" && kind === "#" && detail !== "(initial)") edits.head = detail;
    if (state === "branch.head" && kind === "#" && detail !== "(detached)") edits.branch = fromBytes(detail);
    const name = words.slice(FIELDS[kind] ?? words.length).join(" ");
    if (name === "" || isBuilt(name)) continue;
    edits.hasStaged ||= kind === "1" && !state.startsWith(".");
    const isRepository = kind === "?" ? name.endsWith("/") : detail.startsWith("S");
    if (isRepository && words[4] === SUBMODULE_MODE) edits.submodules.push(name);
    const names = isRepository
      ? await editsInside(top, name.replace(/\/$/, ""), kind === "1" ? words[6] : undefined)
      : [name];
    for (const edited of names) {
      edits.names.push(edited);
      if (kind === "?") edits.untracked.add(edited);
    }
  }
  return edits;
}

/** The files of a submodule that differ from the commit that HEAD names for it, or all of a nested repository's. */
export async function editsInside(top: string, path: Bytes, commit: string | undefined): Promise<Bytes[]> {
  // A worktree, such as a host makes for an isolated agent, is another checkout and no part of this one.
  const dotGit = look(top, `${path}/.git`);
  if (!dotGit || (commit === undefined && dotGit.isFile())) return [];
  const options = { cwd: join(top, fromBytes(path)) };
  const diff = commit && (await tryGit(options, ["diff", "--name-only", "-z", "--no-renames", commit, "--"]));
  const tracked = diff && diff.code === 0 ? diff.stdout.toString("latin1") : await git(options, ["ls-files", "-z"]);
  const names: Bytes[] = [];
  for (const name of records(tracked + (await git(options, ["ls-files", "-z", "--others", "--exclude-standard"])))) {
    const inner = `${path}/${name.replace(/\/$/, "")}`;
    names.push(...(look(top, inner)?.isDirectory() ? await editsInside(top, inner, undefined) : [inner]));
  }
  return names;
}

export function isFile(folder: string, name: Bytes): boolean {
  const found = look(folder, name);
  return !!found && (found.isFile() || found.isSymbolicLink());
}
