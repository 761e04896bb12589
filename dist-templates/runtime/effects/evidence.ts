/** Which passes count as evidence. */
import { join } from "node:path";
import type { EvidenceEffect, RuntimeResults, WithdrawEffect } from "#protocol/effects.ts";
import { parseJson } from "#protocol/json.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { branchBase } from "#workspace/change/base.ts";
import { type Beside, readBeside } from "#workspace/evidence/beside.ts";
import { coveredBeside } from "#workspace/evidence/covered-beside.ts";
import { withdrawPasses } from "#workspace/evidence/index.ts";
import { PassedFiles } from "#workspace/evidence/passed-files.ts";
import { recordPass } from "#workspace/evidence/record.ts";
import { compare } from "#workspace/git/diff.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { Bases } from "./since.ts";

/** Evidence vouches for the whole branch: each of its edits was in the change, or has passed that gate before. */
export async function leaveEvidence(
  effect: EvidenceEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<RuntimeResults["evidence"]> {
  const { snapshot } = effect;
  const candidates = effect.gates.filter(({ reviewed }) => !(reviewed && context.scripted));
  if (candidates.length === 0 || context.varsReplaced) return { recorded: [] };
  const bases = new Bases(workspace, context, effect.tree !== undefined);
  const project = await bases.project();
  const [now, from, fork] = await Promise.all([
    snapshotOf(workspace),
    bases.of(effect.since),
    branchBase(project, context.trunk),
  ]);
  // Scans and reviewers take their own snapshots, so after an edit they have judged other files.
  if (now !== snapshot) return { recorded: [] };

  const [edits, inBase] = await Promise.all([
    compare(workspace, fork.snapshot, snapshot),
    compare(workspace, fork.snapshot, from),
  ]);
  const edited = new Set(edits.map(({ name }) => name));
  const unseen = inBase.filter(({ name }) => edited.has(name));
  const gates = candidates.filter((gate) => {
    const passed = new PassedFiles(context.root, gate);
    return unseen.every((edit) => passed.has(edit));
  });
  const atStart = parseJson(readTextIfPresent(besideFile(snapshot, context)) ?? "") as Beside | undefined;
  const { beside, notices } = await coveredBeside(workspace, atStart);
  for (const gate of gates) recordPass(context.root, gate, { snapshot, edits, beside }, context.run);
  return { recorded: gates.map(({ name }) => name), ...(notices.length > 0 && { runNotices: notices }) };
}

/** Called as a gate begins, so that an edit beside the project while it judges is not taken as judged. */
export async function noteFilesBeside(workspace: Workspace, snapshot: string, context: EffectContext): Promise<void> {
  const beside = await readBeside(workspace);
  if (beside) writeWhole(besideFile(snapshot, context), JSON.stringify(beside));
}

function besideFile(snapshot: string, { folder }: EffectContext): string {
  return join(folder, "beside", `${snapshot}.json`);
}

export function withdrawEvidence(
  { gates, snapshot }: WithdrawEffect,
  { root }: EffectContext,
): RuntimeResults["withdraw"] {
  return { withdrawn: withdrawPasses(root, gates, snapshot) };
}
