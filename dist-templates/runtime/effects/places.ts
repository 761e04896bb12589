/** Where an effect works, and where it leaves its files. */

import { join } from "node:path";
import type { RuntimeEffect, Since } from "#protocol/effects.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import { openCopy } from "#workspace/copies/step-copy.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { openWorkspace, type Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";

export function workspaceOf({ tree }: RuntimeEffect, { root }: EffectContext): Promise<Workspace> {
  return tree === undefined ? openWorkspace(root) : openCopy(root, tree);
}

/** HEAD is always the project's: a copy's own already holds the edits that it began with. */
export async function snapshotSince(since: Since, { root, base }: EffectContext): Promise<string> {
  if (since === "head") return snapshotOfHead(await openWorkspace(root));
  return since === "run" ? base : since.snapshot;
}

/** A path in the run's folder, without an extension. */
export function fileFor(effect: RuntimeEffect, { folder }: EffectContext, kind: string): string {
  return join(folder, kind, ticketFileName(effect.ticket));
}
