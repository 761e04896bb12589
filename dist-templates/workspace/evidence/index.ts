/** Evidence: a record that a gate, as it is defined, passed on exactly these files. The hooks bundle this. */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, parseJson } from "#protocol/json.ts";
import { namesIn, readTextIfPresent, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { EVIDENCE_FOLDER } from "../git/own-files.ts";
import type { Beside } from "./beside.ts";

const EVIDENCE_FORMAT = 1;

export interface GateIdentity {
  name: string;
  /** A hash of the gate's definition. */
  digest: string;
}

export interface Waiver {
  actor: string;
  reason: string;
}

/** It has either the `run` that passed or a person's `waiver`. */
export interface Evidence {
  format: number;
  gate: string;
  digest: string;
  snapshot: string;
  /** An ISO time. */
  at: string;
  run?: string;
  waiver?: Waiver;
  /** The digests of the gates inside this one. Where a record does not say, any gate may be. */
  includes?: string[];
  /** The ids of the findings that stood accepted when it passed. */
  accepted?: string[];
  /** In a project that is a subfolder: the rest of the repository. */
  beside?: Beside;
}

/** A record that is damaged is no evidence: passing the gate again replaces it. */
export function findEvidence(root: string, gate: GateIdentity, snapshot: string): Evidence | undefined {
  const found = readEvidence(fileOf(root, gate.name, snapshot), snapshot);
  return found?.digest === gate.digest ? found : undefined;
}

/** Whether a person has waived some gate on these files. */
export function isWaived(root: string, snapshot: string): boolean {
  return allEvidence(root, snapshot).some(({ waiver }) => waiver);
}

/**
 * The latest verdict on some files stands. Takes back the passes of gates that failed, and of the gates that include
 * them, and gives their names. A person's waiver is left alone.
 */
export function withdrawPasses(root: string, failed: GateIdentity[], snapshot: string): string[] {
  const isRefuted = ({ gate, digest, includes }: Evidence): boolean =>
    failed.some(({ name, digest: failedDigest }) =>
      name === gate ? failedDigest === digest : (includes?.includes(failedDigest) ?? true),
    );
  const refuted = allEvidence(root, snapshot).filter((evidence) => !evidence.waiver && isRefuted(evidence));
  for (const { gate } of refuted) rmSync(fileOf(root, gate, snapshot), { force: true });
  return refuted.map(({ gate }) => gate);
}

export function writeEvidence(root: string, gate: GateIdentity, details: Omit<Evidence, Stamped>): Evidence {
  const at = new Date().toISOString();
  const evidence = { format: EVIDENCE_FORMAT, gate: gate.name, digest: gate.digest, at, ...details };
  writeWhole(fileOf(root, gate.name, details.snapshot), jsonFile(evidence));
  return evidence;
}

type Stamped = "format" | "gate" | "digest" | "at";

export function allEvidence(root: string, snapshot: string): Evidence[] {
  const folder = join(root, EVIDENCE_FOLDER, snapshot);
  return namesIn(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readEvidence(join(folder, name), snapshot) ?? []);
}

function readEvidence(file: string, snapshot: string): Evidence | undefined {
  const found = parseJson(readTextIfPresent(file) ?? "") as Evidence | undefined;
  refuseNewer(found, EVIDENCE_FORMAT, `The evidence of the gate "${found?.gate}"`, "evidence");
  return found?.format === EVIDENCE_FORMAT && found.snapshot === snapshot ? found : undefined;
}

function fileOf(root: string, gate: string, snapshot: string): string {
  return join(root, EVIDENCE_FOLDER, snapshot, `${encodeURIComponent(gate)}.json`);
}
