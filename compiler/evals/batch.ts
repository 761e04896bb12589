/** Judges each case three times, and goes by the majority. */
import { join } from "node:path";
import type { Verdict } from "#protocol/findings.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import { newRunId } from "#runtime/runs/store.ts";
import { digest } from "#system/digest.ts";
import { explainError, OpcError } from "#system/errors.ts";
import { type Batch, batchFolder, type CaseResult, saveBatch, type Trial } from "./batches.ts";
import type { PlannedCase } from "./plan.ts";
import { runTrial } from "./trial.ts";

export const TRIALS = 3;

interface BatchOptions {
  agents: Agents;
  signal: AbortSignal;
  onResult(result: CaseResult): void;
}

export function outcomeOf(expect: readonly Verdict[], trials: readonly Trial[]): CaseResult["outcome"] {
  const verdicts = trials.flatMap(({ verdict }) => verdict ?? []);
  if (trials.length - verdicts.length > trials.length / 3) return "unreliable";
  return verdicts.filter((verdict) => expect.includes(verdict)).length > trials.length / 2 ? "right" : "wrong";
}

export async function runBatch(root: string, cases: readonly PlannedCase[], options: BatchOptions): Promise<Batch> {
  const batch: Batch = { batch: newRunId(), complete: false, cases: [] };
  const folder = batchFolder(batch.batch);
  saveBatch(root, batch);
  for (const planned of cases) {
    const result = await judgeCase(planned, join(root, folder, "cases", planned.name), options).catch((error) => {
      const { code, message, exit } = explainError(error);
      throw new OpcError(code, `${message}\nThe batch is incomplete. What it did is in ${folder}/`, exit);
    });
    batch.cases.push(result);
    // An unreliable start is more likely a broken set-up than a bad reviewer, and every further call would be wasted.
    const abandoned = batch.cases.length === 1 && result.outcome === "unreliable";
    batch.complete = !abandoned && batch.cases.length === cases.length;
    saveBatch(root, batch);
    options.onResult(result);
    if (abandoned) break;
  }
  return batch;
}

async function judgeCase(planned: PlannedCase, folder: string, options: BatchOptions): Promise<CaseResult> {
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  const settled = await Promise.all(
    Array.from({ length: TRIALS }, (_, index) =>
      runTrial(planned, { agents: options.agents, folder: join(folder, String(index + 1)), signal }).catch((error) =>
        failed.abort(error),
      ),
    ),
  );
  signal.throwIfAborted();

  const trials = settled.flatMap((trial) => trial ?? []);
  const { name, subject, step, inputs, before, change, artifacts, expect, reviewers } = planned;
  const hash = digest(JSON.stringify([subject, step, inputs, before, change, artifacts, expect]));
  return { name, digest: hash, expect, outcome: outcomeOf(expect, trials), reviewers, trials };
}
