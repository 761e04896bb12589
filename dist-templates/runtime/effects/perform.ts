import { resolve } from "node:path";
import type { RuntimeAnswer, RuntimeEffect } from "#protocol/effects.ts";
import { errnoOf, explainError, OpcError } from "#system/errors.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import { restore } from "#workspace/checkpoints/restore.ts";
import { reserveFolder } from "#workspace/copies/location.ts";
import { mergeWorktree } from "#workspace/copies/merge.ts";
import { discardCopy, makeCopy } from "#workspace/copies/step-copy.ts";
import { describeChange, describeEdits, describeFiles, locate } from "./changes.ts";
import type { EffectContext } from "./context.ts";
import { leaveEvidence, withdrawEvidence } from "./evidence.ts";
import { runCheckCommand } from "./failed-before.ts";
import { fileFor, workspaceOf } from "./places.ts";
import { scan } from "./scan.ts";

/**
 * Does what a script asked. What cannot be done is answered with a `Failure`. It rejects when it was aborted or could
 * not write the run's own files, so that nothing is recorded and the effect is tried again when the run resumes.
 */
export async function perform(effect: RuntimeEffect, context: EffectContext): Promise<RuntimeAnswer> {
  context.signal.throwIfAborted();
  try {
    return await attempt(effect, context);
  } catch (error) {
    context.signal.throwIfAborted();
    if (isFailure(error, context)) return { error: explainError(error).message };
    throw error;
  }
}

async function attempt(effect: RuntimeEffect, context: EffectContext): Promise<RuntimeAnswer> {
  const { root, run } = context;
  if (effect.kind === "command") return runCheckCommand(effect, context);
  if (effect.kind === "withdraw") return withdrawEvidence(effect, context);
  const patch = `${fileFor(effect, context, "patches")}.patch`;
  if (effect.kind === "discard") return kept(await discardCopy(root, effect.worktree, effect.snapshot, patch));

  const workspace = await workspaceOf(effect, context);
  switch (effect.kind) {
    case "snapshot":
      return describeFiles(effect, workspace);
    case "scan":
      return scan(effect, workspace, context);
    case "change":
      return describeChange(effect, workspace, context);
    case "edits":
      return describeEdits(effect, workspace);
    case "locate":
      return locate(effect, workspace, context);
    case "evidence":
      return leaveEvidence(effect, workspace, context);
    case "restore":
      return kept(await restore(workspace, effect.snapshot, patch));
    case "worktree":
      return {
        worktree: await makeCopy(
          workspace,
          reserveFolder(root, workspace.repository.top, `${run}-${ticketFileName(effect.ticket)}`),
        ),
      };
    case "merge": {
      const { worktree, snapshot } = effect;
      const progressFile = `${fileFor(effect, context, "merges")}.json`;
      return { conflicts: await mergeWorktree({ root, target: workspace, worktree, snapshot, progressFile }) };
    }
  }
}

const kept = (patch: string | undefined): { patch?: string } => (patch === undefined ? {} : { patch });

function isFailure(error: unknown, { root, folder }: EffectContext): boolean {
  if (error instanceof OpcError) return error.code !== "file-system" && error.code !== "interrupted";
  const errno = errnoOf(error);
  if (errno === undefined || ["ENOSPC", "EDQUOT", "EFBIG", "EIO"].includes(errno)) return false;
  const { path = "" } = error as NodeJS.ErrnoException;
  const within = (parent: string): boolean => String(path).startsWith(resolve(root, parent));
  return !within(RUNS_FOLDER) && !within(folder);
}
