/** Evidence: a record that a gate, as it is defined, passed on exactly these files. The hooks bundle this. */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, parseJson } from "#protocol/json.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { EVIDENCE_FOLDER } from "../git/own-files.ts";
import { takeSnapshot } from "../git/snapshot.ts";

export { uncheckedInCommit } from "./commit.ts";

const EVIDENCE_FORMAT = 1;

interface GateIdentity {
  name: string;
  /** A hash of the gate's definition. */
  digest: string;
}

interface Waiver {
  actor: string;
  reason: string;
}

/** It has either the `run` that passed or a person's `waiver`. */
interface Evidence {
  format: number;
  gate: string;
  digest: string;
  snapshot: string;
  /** An ISO time. */
  at: string;
  run?: string;
  waiver?: Waiver;
}

/** A record that is damaged is no evidence: passing the gate again replaces it. */
export function findEvidence(root: string, gate: GateIdentity, snapshot: string): Evidence | undefined {
  const found = parseJson(readTextIfPresent(fileOf(root, gate, snapshot)) ?? "") as Evidence | undefined;
  refuseNewer(found, EVIDENCE_FORMAT, `The evidence of the gate "${gate.name}"`, "evidence");
  const fits = found?.format === EVIDENCE_FORMAT && found.snapshot === snapshot;
  return fits && found.digest === gate.digest ? found : undefined;
}

export function recordPass(root: string, gate: GateIdentity, snapshot: string, run: string): Evidence {
  return record(root, gate, snapshot, { run });
}

/** The latest verdict on some files stands, but a person's waiver is left alone. Gives whether there was a pass. */
export function withdrawPass(root: string, gate: GateIdentity, snapshot: string): boolean {
  const evidence = findEvidence(root, gate, snapshot);
  if (!evidence || evidence.waiver) return false;
  rmSync(fileOf(root, gate, snapshot), { force: true });
  return true;
}

/** Lets a person stand in for a pass on the current files. */
export async function recordWaiver(root: string, gate: GateIdentity, waiver: Waiver): Promise<Evidence> {
  return record(root, gate, await takeSnapshot(root), { waiver });
}

function record(
  root: string,
  gate: GateIdentity,
  snapshot: string,
  source: Pick<Evidence, "run" | "waiver">,
): Evidence {
  const at = new Date().toISOString();
  const evidence = { format: EVIDENCE_FORMAT, gate: gate.name, digest: gate.digest, snapshot, at, ...source };
  writeWhole(fileOf(root, gate, snapshot), jsonFile(evidence));
  return evidence;
}

function fileOf(root: string, { name }: GateIdentity, snapshot: string): string {
  return join(root, EVIDENCE_FOLDER, snapshot, `${encodeURIComponent(name)}.json`);
}
