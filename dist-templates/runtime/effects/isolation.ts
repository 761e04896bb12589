/** The effects of `isolate`: they undo a step, or give it a copy of the files and take its work back. */
import { existsSync } from "node:fs";
import type { RuntimeAnswer, RuntimeEffect } from "#protocol/effects.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import { takeCheckpoint } from "#workspace/checkpoints/checkpoint.ts";
import { asideFolder } from "#workspace/checkpoints/patch.ts";
import { restore } from "#workspace/checkpoints/restore.ts";
import { discardCopy } from "#workspace/copies/discard.ts";
import { locationNotices, reserveFolder } from "#workspace/copies/location.ts";
import { mergeCopy } from "#workspace/copies/merge.ts";
import { makeCopy } from "#workspace/copies/step-copy.ts";
import type { Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { movesSince, recordMovesFrom } from "./head-moves.ts";
import { fileFor } from "./places.ts";

type IsolationEffect = Extract<RuntimeEffect, { kind: "snapshot" | "restore" | "worktree" | "merge" | "discard" }>;

export async function isolate(
  effect: IsolationEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<RuntimeAnswer> {
  const { root, run } = context;
  const patch = `${fileFor(effect, context, "patches")}.patch`;
  switch (effect.kind) {
    case "snapshot": {
      const taken = await takeCheckpoint(workspace, effect.checkpointFor ?? "restore");
      if (!effect.tree) recordMovesFrom(context, taken.checkpoint);
      return taken;
    }
    case "restore": {
      const { snapshot, checkpoint, tree } = effect;
      // Nobody but the step commits in its copy.
      const ownMoves = checkpoint && !tree ? movesSince(context, checkpoint) : undefined;
      return keptWork(patch, await restore(workspace, { snapshot, checkpoint, patch, ownMoves }));
    }
    case "worktree": {
      const top = reserveFolder(root, workspace.repository.top, `${run}-${ticketFileName(effect.ticket)}`);
      return withNotices({ worktree: await makeCopy(workspace, top) }, locationNotices(top));
    }
    case "merge": {
      const { worktree: copy, snapshot, checkpoint } = effect;
      const progressFile = `${fileFor(effect, context, "merges")}.json`;
      const request = { root, target: workspace, copy, snapshot, checkpoint, progressFile, patch };
      const { conflicts, notices } = await mergeCopy(request);
      return withNotices({ conflicts }, notices);
    }
    case "discard":
      await discardCopy(root, effect.worktree, effect, patch);
      return keptWork(patch, []);
  }
}

function keptWork(patch: string, notices: string[]): RuntimeAnswer {
  if (!existsSync(asideFolder(patch))) return withNotices(existsSync(patch) ? { patch } : {}, notices);
  const aside = `Files of the step that a patch cannot hold exactly are in ${asideFolder(patch)}`;
  return withNotices(existsSync(patch) ? { patch } : {}, [...notices, aside]);
}

export function withNotices(answer: RuntimeAnswer, notices: string[]): RuntimeAnswer {
  return notices.length === 0 ? answer : { ...answer, runNotices: [...(answer.runNotices ?? []), ...notices] };
}
