/** Where an effect works, and where it leaves its files. */

import { join } from "node:path";
import type { RuntimeEffect } from "#protocol/effects.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import { openCopy } from "#workspace/copies/step-copy.ts";
import { openWorkspace, type Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";

export function workspaceOf({ tree }: RuntimeEffect, { root }: EffectContext): Promise<Workspace> {
  return tree === undefined ? openWorkspace(root) : openCopy(root, tree);
}

/** A path in the run's folder, without an extension. */
export function fileFor(effect: RuntimeEffect, { folder }: EffectContext, kind: string): string {
  return join(folder, kind, ticketFileName(effect.ticket));
}
