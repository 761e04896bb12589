import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { OpcError } from "#system/errors.ts";
import { compare, type Difference, storedAmong } from "../git/diff.ts";
import { moveFile, obstacle, removeFile } from "../git/disk.ts";
import { type Bytes, records, terminated, tryGit } from "../git/run.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { type Workspace, withScratch, writing } from "../git/store.ts";
import { SUBMODULE_MODE } from "../git/survey.ts";
import { checkOut } from "./checkout.ts";
import { keepAsPatch, setAside } from "./patch.ts";

/** Puts the files back as they were in a snapshot, and keeps what that undoes in `patch`. Safe to repeat. */
export async function restore(workspace: Workspace, snapshot: string, patch: string): Promise<string | undefined> {
  // Ignore rules go back first, and alone. Under changed rules, a file that was there all along would look new.
  const ruled = new Set<Bytes>();
  for (;;) {
    const now = await snapshotOf(workspace);
    const differences = await compare(workspace, snapshot, now);
    const { undoable, lost } = await sort(workspace, differences);
    const rules = undoable.filter(({ name }) => posix.basename(name) === ".gitignore" && !ruled.has(name));
    // An outer rule can hide a whole folder, with the rules inside it.
    const outermost = Math.min(...rules.map(depth));
    const undone = rules.length > 0 ? rules.filter((rule) => depth(rule) === outermost) : undoable;
    await keepAsPatch(workspace, patch, { from: snapshot, to: now, differences, undone });
    await undo(workspace, undone, patch);
    if (rules.length === 0) {
      if (lost.length > 0) throw cannotRestore(lost);
      return existsSync(patch) ? patch : undefined;
    }
    for (const { name } of undone) ruled.add(name);
  }
}

const depth = ({ name }: Difference): number => name.split("/").length;

async function sort(
  workspace: Workspace,
  differences: Difference[],
): Promise<Record<"undoable" | "lost", Difference[]>> {
  const files = differences.filter(({ before, after }) => (before ?? after)?.mode !== SUBMODULE_MODE);
  const stored = await storedAmong(
    workspace,
    files.map(({ before }) => before),
  );
  const ignored = await ignoredAmong(
    workspace,
    files.filter(({ before }) => !before),
  );
  return {
    undoable: files.filter(({ name, before }) => (before ? stored.has(before.id) : !ignored.has(name))),
    lost: files.filter(({ before }) => before && !stored.has(before.id)),
  };
}

/** An ignored file that `git add --force` brought into view may be older than the snapshot. */
async function ignoredAmong(workspace: Workspace, added: Difference[]): Promise<Set<Bytes>> {
  if (added.length === 0) return new Set();
  const place = writing(workspace, join(workspace.store, "scratch/no-index"));
  const names = terminated(added.map(({ name }) => `./${name}`));
  const { stdout } = await tryGit(place, ["check-ignore", "-z", "--no-index", "--stdin"], names);
  return new Set(records(stdout.toString("latin1")).map((name) => name.slice("./".length)));
}

function undo(workspace: Workspace, differences: Difference[], patch: string): Promise<void> {
  const { folder } = workspace;
  return withScratch(workspace, async (scratch) => {
    const files = differences.flatMap(({ name, before }) => (before ? [{ name, version: before }] : []));
    const ready = await checkOut(workspace, files, scratch);
    for (const { name, before } of differences) if (!before) removeFile(folder, name);
    for (const { name } of files) {
      const inTheWay = obstacle(folder, name);
      if (inTheWay !== undefined) setAside(workspace, patch, inTheWay);
      moveFile(ready, folder, name);
    }
  });
}

function cannotRestore(lost: Difference[]): OpcError {
  const names = lost.map(({ path }) => path).join(", ");
  return new OpcError(
    "not-restored",
    `These files could not be put back, because opc keeps no copy of a large untracked file: ${names}. ` +
      "They were left as they are, and the rest was restored. Put them back yourself, or have git ignore them.",
  );
}
