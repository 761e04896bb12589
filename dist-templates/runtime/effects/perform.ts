import { resolve } from "node:path";
import type { RuntimeAnswer, RuntimeEffect } from "#protocol/effects.ts";
import { errnoOf, explainError, OpcError } from "#system/errors.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { ensureService } from "#system/services.ts";
import { listOf } from "#workspace/git/run.ts";
import type { Workspace } from "#workspace/git/store.ts";
import { endServicesBefore, serviceRequest } from "#workspace/services.ts";
import { describeChange, describeEdits, describeFiles, locate } from "./changes.ts";
import { runOrReuse } from "./command-change.ts";
import type { EffectContext } from "./context.ts";
import { leaveEvidence, withdrawEvidence } from "./evidence.ts";
import { recordingMove } from "./head-moves.ts";
import { isolate, withNotices } from "./isolation.ts";
import { workspaceOf } from "./places.ts";
import { scan } from "./scan.ts";

/**
 * Does what a script asked. What cannot be done is answered with a `Failure`. It rejects when it was aborted or could
 * not write the run's own files, so that nothing is recorded and the effect is tried again when the run resumes.
 */
export async function perform(effect: RuntimeEffect, context: EffectContext): Promise<RuntimeAnswer> {
  context.signal.throwIfAborted();
  try {
    return await dispatch(effect, context);
  } catch (error) {
    context.signal.throwIfAborted();
    if (isFailure(error, context)) return { error: explainError(error).message };
    throw error;
  }
}

async function dispatch(effect: RuntimeEffect, context: EffectContext): Promise<RuntimeAnswer> {
  if (effect.kind === "command") {
    const run = (): Promise<RuntimeAnswer> => runOrReuse(effect, context);
    return effect.tree ? run() : recordingMove(context, run);
  }
  if (effect.kind === "sleep") throw new Error("A sleep is answered from its deadline in the journal.");
  if (effect.kind === "service") return { port: await ensureService(serviceRequest(effect.service, context)) };
  await endServicesBefore(effect, context);
  if (effect.kind === "end-services") return {};
  if (effect.kind === "withdraw") return withdrawEvidence(effect, context);

  const workspace = await workspaceOf(effect, context);
  const answer = await performOnFiles(effect, workspace, context);
  if (workspace.unreadable.size === 0) return answer;
  const names = listOf([...workspace.unreadable].sort());
  return withNotices(answer, [`Left out, because you may not read it: ${names}. To silence this, have git ignore it.`]);
}

function performOnFiles(
  effect: Exclude<RuntimeEffect, { kind: "command" | "sleep" | "withdraw" | "service" | "end-services" }>,
  workspace: Workspace,
  context: EffectContext,
): Promise<RuntimeAnswer> {
  switch (effect.kind) {
    case "snapshot":
      return effect.checkpointFor ? isolate(effect, workspace, context) : describeFiles(effect, workspace);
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
    default:
      return isolate(effect, workspace, context);
  }
}

function isFailure(error: unknown, { root, folder }: EffectContext): boolean {
  if (error instanceof OpcError) return error.code !== "file-system" && error.code !== "interrupted";
  const errno = errnoOf(error);
  if (errno === undefined || ["ENOSPC", "EDQUOT", "EFBIG", "EIO"].includes(errno)) return false;
  const { path = "" } = error as NodeJS.ErrnoException;
  const within = (parent: string): boolean => String(path).startsWith(resolve(root, parent));
  return !within(RUNS_FOLDER) && !within(folder);
}
