/** One judging of a case by real reviewers, in a repository of its own that holds nothing but the case's files. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentAnswer, AgentEffect } from "#protocol/effects.ts";
import type { EffectContext } from "#runtime/effects/context.ts";
import { perform } from "#runtime/effects/perform.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import { ARTIFACTS_FOLDER, newRunId, runFolder } from "#runtime/runs/store.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { chooseBase } from "#workspace/change/base.ts";
import { git } from "#workspace/git/run.ts";
import type { Trial } from "./batches.ts";
import { judgeOnce } from "./judging.ts";
import type { PlannedCase } from "./plan.ts";

interface TrialOptions {
  agents: Agents;
  /** Where the hosts' raw output is kept. */
  folder: string;
  signal: AbortSignal;
}

/** Rejects when it is aborted, and when the host cannot serve: neither says anything about the reviewers. */
export async function runTrial(planned: PlannedCase, { agents, folder, signal }: TrialOptions): Promise<Trial> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "opc-")));
  const calls: Trial["calls"] = [];
  const reviews: Promise<AgentAnswer>[] = [];
  try {
    const context = await createRepository(root, planned, signal);
    const call = async (effect: AgentEffect): Promise<AgentAnswer> => {
      const { answer, call: details } = await agents(effect, { ...context, folder, workflow: planned.workflow });
      if ("unavailable" in answer) throw new OpcError("unavailable", answer.unavailable);
      calls.push({ address: effect.address, ...details, invalid: faultOf(answer) });
      return answer;
    };
    const round = await judgeOnce(planned, planned.source, {
      run: { id: context.run, dir: context.artifacts },
      inputs: planned.inputs,
      inspect: (effect) => perform(effect, context),
      review(effect) {
        const review = call(effect);
        reviews.push(review);
        return review;
      },
    });
    const { verdict = "blocked", findings = [] } = round ?? {};
    // A check of `severity: suggestion` passes even when its reviewer fails.
    const invalid =
      calls.find((made) => made.invalid)?.invalid ??
      (verdict === "blocked" ? (findings[0]?.problem ?? "The step was not judged.") : undefined);
    return invalid === undefined ? { verdict, findings, calls } : { invalid, findings: [], calls };
  } finally {
    await Promise.allSettled(reviews);
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

function faultOf(answer: Exclude<AgentAnswer, { unavailable: string }>): string | undefined {
  if ("invalid" in answer) return `The answer was refused: "${answer.invalid.join(" ")}"`;
  if ("lost" in answer) return answer.lost;
  return answer.reply.blocked === undefined ? undefined : `The reviewer could not go on: ${answer.reply.blocked}`;
}

/** The case's name appears nowhere in it, since that would tell reviewers the expected verdict. */
async function createRepository(root: string, planned: PlannedCase, signal: AbortSignal): Promise<EffectContext> {
  const inRoot = { cwd: root };
  const author = ["user.name=opc", "user.email=opc@example.com", "commit.gpgSign=false"].flatMap((key) => ["-c", key]);
  writeFiles(root, planned.before);
  await git(inRoot, ["init", "--quiet"]);
  await git(inRoot, ["add", "--all", "--force"]);
  await git(inRoot, [...author, "commit", "--quiet", "--allow-empty", "--message", "Before the change"]);
  const { base } = await chooseBase(root, { writes: true });
  writeFiles(root, planned.change);

  const run = newRunId();
  const folder = runFolder(root, run);
  const artifacts = join(folder, ARTIFACTS_FOLDER);
  mkdirSync(artifacts, { recursive: true });
  writeFiles(artifacts, planned.artifacts);
  return { root, run, folder, artifacts, base, scripted: false, signal, onSpawn: () => {} };
}

function writeFiles(folder: string, files: Record<string, string | null>): void {
  for (const [path, text] of Object.entries(files)) {
    if (text === null) rmSync(join(folder, path), { force: true });
    else writeWhole(join(folder, path), text);
  }
}
