/** Puts the project's files back to an earlier snapshot, for `opc redo --restore`. */
import { existsSync } from "node:fs";
import type { HeadState } from "#protocol/base.ts";
import { OpcError } from "#system/errors.ts";
import { followHead, readHead } from "./change/head.ts";
import { asideFolder } from "./checkpoints/patch.ts";
import { restore } from "./checkpoints/restore.ts";
import { compare } from "./git/diff.ts";
import type { Workspace } from "./git/store.ts";

/** Whether the store still has a snapshot. `other` is any that it does have. */
export function isStored(workspace: Workspace, snapshot: string, other: string): Promise<boolean> {
  return compare(workspace, snapshot, other).then(
    () => true,
    (error) => {
      if (error instanceof OpcError && error.code === "lost-snapshot") return false;
      throw error;
    },
  );
}

/** What other people have committed since HEAD stood at `then` is not undone. */
export async function rewindTarget(workspace: Workspace, snapshot: string, then?: HeadState): Promise<string> {
  const now = then && (await readHead(workspace));
  return then && now ? followHead(workspace, snapshot, then, now) : snapshot;
}

/** Gives the paths that hold what was undone. */
export async function rewind(workspace: Workspace, snapshot: string, patch: string): Promise<string[]> {
  const kept = (): string[] => [patch, asideFolder(patch)].filter((path) => existsSync(path));
  try {
    await restore(workspace, { snapshot, patch });
  } catch (error) {
    if (!(error instanceof OpcError) || kept().length === 0) throw error;
    throw new OpcError(error.code, `${error.message}\nWhat was undone is kept in ${kept().join(" and ")}`, error.exit);
  }
  return kept();
}
