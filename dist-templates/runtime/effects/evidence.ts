/** Which passes count as evidence. */
import type { EvidenceEffect, RuntimeResults, WithdrawEffect } from "#protocol/effects.ts";
import { recordPass, withdrawPass } from "#workspace/evidence/index.ts";
import { resolveBase } from "#workspace/git/base.ts";
import { compare } from "#workspace/git/diff.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { snapshotSince } from "./places.ts";

export async function leaveEvidence(
  effect: EvidenceEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<RuntimeResults["evidence"]> {
  const gates = effect.gates.filter(({ reviewed }) => !(reviewed && context.scripted));
  if (gates.length === 0 || !(await sawEverything(effect, workspace, context))) return { recorded: [] };
  for (const gate of gates) recordPass(context.root, gate, effect.snapshot, context.run);
  return { recorded: gates.map(({ name }) => name) };
}

export function withdrawEvidence(
  { gates, snapshot }: WithdrawEffect,
  { root }: EffectContext,
): RuntimeResults["withdraw"] {
  return { withdrawn: gates.filter((gate) => withdrawPass(root, gate, snapshot)).map(({ name }) => name) };
}

async function sawEverything(
  { since, snapshot }: EvidenceEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<boolean> {
  const [now, head, from] = await Promise.all([
    snapshotOf(workspace),
    snapshotSince("head", context),
    snapshotSince(since, context),
  ]);
  // Scans and reviewers take their own snapshots, so after an edit they have judged other files.
  if (now !== snapshot) return false;
  // An empty change says nothing of commits that `opc gate` would have looked at.
  if (from === snapshot) return snapshot === (await resolveBase(context.root, { writes: false }));

  // Each file that differs from HEAD must have been, where the gates measured from, as it is in HEAD.
  const unseen = new Set((await compare(workspace, head, from)).map(({ name }) => name));
  return unseen.size === 0 || (await compare(workspace, head, snapshot)).every(({ name }) => !unseen.has(name));
}
