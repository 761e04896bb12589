/** Makes a snapshot from another, with some files replaced. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, isRegular, readContents, sameVersion, type Version } from "../git/diff.ts";
import { type Bytes, git, tryGit } from "../git/run.ts";
import { noEntry, setEntries, writeTree } from "../git/snapshot.ts";
import { reading, type Workspace, withScratch } from "../git/store.ts";

/** A file with no version is removed. */
export interface Replacement {
  name: Bytes;
  version?: Version;
}

/** `git merge-file` exits with the number of conflicts, up to this, and with more on an error. */
const MAX_CONFLICT_COUNT = 127;

export async function overlay(workspace: Workspace, snapshot: string, files: Replacement[]): Promise<string> {
  if (files.length === 0) return snapshot;
  return withScratch(workspace, async (scratch) => {
    const { cwd, env } = reading(workspace);
    const options = { cwd, env: { ...env, GIT_INDEX_FILE: join(scratch, "index") } };
    await git(options, ["read-tree", snapshot]);
    await setEntries(options, [
      ...files.flatMap(({ name, version }) => (version ? [] : noEntry(workspace.repository, name))),
      ...files.flatMap(({ name, version }) => (version ? `${version.mode} ${version.id}\t${name}` : [])),
    ]);
    return writeTree(options);
  });
}

/**
 * Applies to `snapshot` how `to` differs from `from`. Where the two edits conflict, the snapshot keeps its own lines,
 * so that in doubt a line stays part of the change.
 */
export async function applyDifference(
  workspace: Workspace,
  snapshot: string,
  from: string,
  to: string,
): Promise<string> {
  const [theirs, ours] = await Promise.all([compare(workspace, from, to), compare(workspace, from, snapshot)]);
  const edited = new Map(ours.map(({ name, after }) => [name, after]));
  const files: Replacement[] = [];
  for (const { name, before, after } of theirs) {
    const own = edited.get(name);
    if (!edited.has(name)) files.push({ name, version: after });
    else if (isRegular(own) && isRegular(before) && isRegular(after) && !sameVersion(own, after)) {
      files.push({ name, version: await mergeVersions(workspace, own, before, after) });
    }
  }
  return overlay(workspace, snapshot, files);
}

async function mergeVersions(workspace: Workspace, ours: Version, common: Version, theirs: Version): Promise<Version> {
  const ids = [ours.id, common.id, theirs.id];
  const contents = await readContents(workspace, ids);
  if (!ids.every((id) => contents.has(id))) return ours;
  return withScratch(workspace, async (scratch) => {
    const paths = ids.map((_, index) => join(scratch, String(index)));
    for (const [index, id] of ids.entries()) writeFileSync(paths[index] as string, contents.get(id) as Buffer);
    const merged = await tryGit(reading(workspace), ["merge-file", "--ours", "--stdout", ...paths]);
    if (merged.code > MAX_CONFLICT_COUNT) return ours;
    const store = ["hash-object", "-w", "--no-filters", "--stdin"];
    const id = await git(reading(workspace), store, merged.stdout.toString("latin1"));
    return { mode: ours.mode === common.mode ? theirs.mode : ours.mode, id: id.trim() };
  });
}
