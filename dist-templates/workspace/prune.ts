/** Deletes the snapshots and checkpoints that nothing refers to. It is safe beside any other opc process. */
import { existsSync, lstatSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sum } from "#system/amounts.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn } from "#system/files.ts";
import { readCheckpoint } from "./checkpoints/checkpoint.ts";
import { copiesOf, isWorktree } from "./copy-folders.ts";
import { type GitOptions, git } from "./git/run.ts";
import { CHECKPOINTS_FOLDER, CONTENTS_FOLDER, openWorkspace, reading, storeOf } from "./git/store.ts";
import { inUseSince } from "./git/store-users.ts";

const OBJECT_FOLDER = /^[0-9a-f]{2}$/;
/** More than a step commits in its copy. Older commits are the project's, and need nothing from the store. */
const COPY_COMMITS = 200;

/** `findReferences` gives the ids in use, and may give others too. Gives the bytes that were freed. */
export async function pruneStore(root: string, findReferences: () => Iterable<string>): Promise<number> {
  if (!existsSync(storeOf(root))) return 0;
  const workspace = await openWorkspace(root);
  const { store } = workspace;
  // In this order: a process that ends in between has written its references by then.
  const cutoff = inUseSince(store);
  const used = new Set(findReferences());

  const filesIn = (folder: string, idPrefix = ""): { id: string; file: string }[] =>
    namesIn(join(store, folder)).map((name) => ({ id: idPrefix + name, file: join(store, folder, name) }));
  const checkpoints = filesIn(CHECKPOINTS_FOLDER);
  for (const { id } of checkpoints.filter(({ id }) => used.has(id))) {
    const { snapshot, files } = readCheckpoint(store, id);
    used.add(snapshot);
    for (const file of files.values()) used.add(file.id);
  }
  const objects = namesIn(join(store, "objects"))
    .filter((name) => OBJECT_FOLDER.test(name))
    .flatMap((name) => filesIn(join("objects", name), name));
  const roots = objects.filter(({ id }) => used.has(id)).map(({ id }) => `${id}\n`);
  for (const id of await reachable(reading(workspace), ["--stdin"], roots.join(""))) used.add(id);
  for (const top of copiesOf(root).filter((top) => !isWorktree(top) && existsSync(join(top, ".git")))) {
    const starts = ["--indexed-objects", "--all", "--reflog", `--max-count=${COPY_COMMITS}`];
    for (const id of await reachable({ cwd: top }, starts)) used.add(id);
  }

  const unused = [...objects, ...checkpoints, ...filesIn(CONTENTS_FOLDER)].filter(({ id }) => !used.has(id));
  for (const { file } of filesIn("scratch")) {
    if (isOlder(file, cutoff)) ifPossible(() => rmSync(file, { recursive: true }));
  }
  return sum(unused.map(({ file }) => removeIfOlder(file, cutoff)));
}

async function reachable(options: GitOptions, starts: string[], input?: string): Promise<string[]> {
  const args = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", ...starts];
  return (await git(options, args, input)).split("\n");
}

function isOlder(file: string, cutoff: number): boolean {
  return (lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? cutoff) < cutoff;
}

/** A writer that finds its object already there only renews the file's time. So that is checked again once it is moved. */
function removeIfOlder(file: string, cutoff: number): number | undefined {
  if (!isOlder(file, cutoff)) return 0;
  const moved = `${file}.unused`;
  return ifPossible(() => {
    renameSync(file, moved);
    const { size, mtimeMs } = lstatSync(moved);
    if (mtimeMs < cutoff) rmSync(moved);
    else renameSync(moved, file);
    return mtimeMs < cutoff ? size : 0;
  });
}
