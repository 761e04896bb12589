/** The private object folder. Git reads the user's repository through it, and writes only here. */

import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { digest } from "#system/digest.ts";
import { readText, writeWhole } from "#system/files.ts";
import { prepareRunsFolder } from "#system/project.ts";
import { SNAPSHOTS_FOLDER } from "./own-files.ts";
import { findRepository, type Repository } from "./repository.ts";
import type { Bytes, GitOptions } from "./run.ts";
import { markInUse } from "./store-users.ts";

/** A folder whose files can be put in snapshots. */
export interface Workspace {
  /** The project root, or a copy that stands for it. */
  folder: string;
  /** The project's store, which its steps' copies share. */
  store: string;
  repository: Repository;
  /** The untracked files that its snapshots have left out, because the user may not read them. */
  unreadable: Set<Bytes>;
}

const STORE_FORMAT = "v1";
/** In the store: a file for each checkpoint, and one for each of their contents that git does not have. */
export const CHECKPOINTS_FOLDER = "checkpoints";
export const CONTENTS_FOLDER = "contents";

export const storeOf = (root: string): string => resolve(root, SNAPSHOTS_FOLDER, STORE_FORMAT);

export async function openWorkspace(root: string, tree: string = root): Promise<Workspace> {
  const store = storeOf(root);
  const folder = resolve(tree);
  const repository = await findRepository(folder);
  prepareRunsFolder(root);
  for (const name of ["objects", "borrowed", "scratch"]) mkdirSync(join(store, name), { recursive: true });
  markInUse(store);
  return { folder, store, repository: repository ?? standIn(store, folder), unreadable: new Set() };
}

/** An empty repository for a folder that has none. */
export function standIn(store: string, top: string): Repository {
  const gitDir = join(store, "empty");
  for (const name of ["objects", "refs"]) mkdirSync(join(gitDir, name), { recursive: true });
  writeOnce(join(gitDir, "HEAD"), "ref: refs/heads/main\n");
  const index = join(gitDir, "index");
  const objects = join(gitDir, "objects");
  return { top, prefix: "", gitDir, commonDir: gitDir, index, objects, format: "sha1" };
}

export function hasRepository({ store, repository }: Workspace): boolean {
  return !repository.gitDir.startsWith(store);
}

/** Runs git on the workspace's files, with a private index. */
export function writing({ folder, store, repository }: Workspace, index: string): GitOptions {
  const env = {
    GIT_DIR: repository.gitDir,
    GIT_WORK_TREE: repository.top,
    GIT_INDEX_FILE: index,
    GIT_OBJECT_DIRECTORY: join(store, "objects"),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: pathList([repository.objects]),
  };
  return { cwd: folder, env };
}

/** Runs git on snapshots alone. It sees no work tree, so no `.gitattributes` can hide a file's lines from a diff. */
export function reading(workspace: Workspace): GitOptions {
  const nowhere = join(workspace.store, "scratch");
  const env = {
    ...writing(workspace, join(nowhere, "no-index")).env,
    GIT_WORK_TREE: nowhere,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: pathList(lenders(workspace)),
  };
  return { cwd: nowhere, env };
}

/** Where git puts an object that it writes to the store. */
export function objectFile(store: string, id: string): string {
  return join(store, "objects", id.slice(0, 2), id.slice(2));
}

/** Notes that snapshots refer to the objects of a submodule or a nested repository. */
export function borrow(store: string, { objects }: Repository): void {
  writeOnce(join(store, "borrowed", digest(objects)), objects);
}

/** The object folders, besides the store's own, that snapshots refer to. */
export function lenders({ store, repository }: Workspace): string[] {
  const borrowed = readdirSync(join(store, "borrowed")).filter((name) => !name.includes("."));
  return [repository.objects, ...borrowed.map((name) => readText(join(store, "borrowed", name))).filter(existsSync)];
}

/** Lends `work` an empty folder, on the project's own disk. */
export async function withScratch<T>({ store }: Workspace, work: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = mkdtempSync(join(store, "scratch/"));
  try {
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Quoted, as a folder's name may hold a colon. */
function pathList(folders: string[]): string {
  return folders.map((folder) => `"${folder.replace(/["\\]/g, "\\$&")}"`).join(delimiter);
}

function writeOnce(file: string, text: string): void {
  if (!existsSync(file)) writeWhole(file, text);
}
