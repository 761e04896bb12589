/** Leaves evidence, for a pass or for a person's waiver. */

import type { PassedGate } from "#protocol/effects.ts";
import { acceptedIds } from "../accepted.ts";
import { branchBase } from "../change/base.ts";
import { compare, type Difference } from "../git/diff.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { openWorkspace } from "../git/store.ts";
import { type Beside, readBeside } from "./beside.ts";
import { type Evidence, type GateIdentity, type Waiver, writeEvidence } from "./index.ts";
import { PassedFiles } from "./passed-files.ts";

interface JudgedFiles {
  snapshot: string;
  /** How they differ from where the branch left the trunk. */
  edits: Difference[];
  beside?: Beside;
}

export function recordPass(root: string, gate: PassedGate, files: JudgedFiles, run: string): Evidence {
  const ids = acceptedIds(root);
  return record(root, gate, files, { run, includes: gate.includes, accepted: ids.length > 0 ? ids : undefined });
}

/** Lets a person stand in for a pass on the current files. `gate.trunk` is `base` of opc.yaml. */
export async function recordWaiver(
  root: string,
  gate: GateIdentity & { trunk?: string },
  waiver: Waiver,
): Promise<Evidence> {
  const workspace = await openWorkspace(root);
  const [snapshot, fork] = await Promise.all([snapshotOf(workspace), branchBase(workspace, gate.trunk)]);
  const [edits, beside] = await Promise.all([compare(workspace, fork.snapshot, snapshot), readBeside(workspace)]);
  return record(root, gate, { snapshot, edits, beside }, { waiver });
}

function record(
  root: string,
  gate: GateIdentity,
  { edits, ...files }: JudgedFiles,
  source: Pick<Evidence, "run" | "waiver" | "includes" | "accepted">,
): Evidence {
  const evidence = writeEvidence(root, gate, { ...files, ...source });
  new PassedFiles(root, gate).add(edits, files.snapshot);
  return evidence;
}
