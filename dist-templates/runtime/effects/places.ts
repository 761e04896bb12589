/** Where an effect works, and where it leaves its files. */

import { join } from "node:path";
import type { RuntimeEffect, Since } from "#protocol/effects.ts";
import { digest } from "#system/digest.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { openWorkspace, type Workspace } from "#workspace/git/store.ts";
import { openWorktree } from "#workspace/git/worktree.ts";
import type { EffectContext } from "./context.ts";

export function workspaceOf({ tree }: RuntimeEffect, { root }: EffectContext): Promise<Workspace> {
  return tree === undefined ? openWorkspace(root) : openWorktree(root, tree);
}

/** HEAD is always the project's: a worktree's own already holds the edits that it began with. */
export async function snapshotSince(since: Since, { root, base }: EffectContext): Promise<string> {
  if (since === "head") return snapshotOfHead(await openWorkspace(root));
  return since === "run" ? base : since.snapshot;
}

/** A short file name that is this effect's alone. */
export function stemOf({ ticket }: RuntimeEffect): string {
  const hash = digest(ticket).slice(0, 8);
  return `${ticket.replace(/[^A-Za-z0-9]+/g, "-").slice(0, 60)}-${hash}`;
}

/** A path in the run's folder, without an extension. */
export function fileFor(effect: RuntimeEffect, { folder }: EffectContext, kind: string): string {
  return join(folder, kind, stemOf(effect));
}
