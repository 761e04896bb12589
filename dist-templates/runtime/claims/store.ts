/**
 * Claims on subjects. Each work tree keeps the records that were made in it and reads those of the others, so nothing
 * is written into `.git`, which a host's sandbox forbids. A claim's lease is the activity of its run. Hooks load this.
 */

import { join } from "node:path";
import { jsonFile } from "#protocol/json.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn, readText, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { rootsBeside } from "#workspace/git/git-folder.ts";
import { subjectHash, subjectKey } from "#workspace/shared-claims.ts";
import { isAbandoned } from "../runs/abandoned.ts";
import { idleAt, type RunStatus, readSummary } from "../runs/summary.ts";

const CLAIMS_FOLDER = `${RUNS_FOLDER}/.claims`;
const CLAIM_FORMAT = 1;

export interface ClaimRecord {
  subject: string;
  /** Of a subject's records in all work trees, the one with the highest turn stands. */
  turn: number;
  run: string;
  holder: string;
  /** Whether `holder` is an identity that is steady enough to block on. */
  steady: boolean;
  /** Where the run works, and the branch that was checked out there. */
  tree: string;
  branch?: string;
  /** An ISO time. */
  since: string;
  /** Who gave it up before its lease ran out. */
  releasedBy?: string;
  /** What the state remote was last told. */
  shared?: { status: RunStatus; expires: string; summary?: string };
}

export interface Claim extends ClaimRecord {
  /** The project root that has the run. */
  root: string;
  /** A `stale` claim can be taken over, on the record. A `released` one is free. */
  state: "held" | "stale" | "released";
  status?: RunStatus;
  /** When the lease runs out, unless the run is active before then. */
  expires?: string;
  minutesLeft: number;
  /** For a claim of another clone: its flow, and how far that had got. */
  summary?: string;
  /** The records that this one took the place of. */
  earlier: ClaimRecord[];
}

/** The claim that stands for each subject, in any work tree of the repository. */
export function readClaims(root: string): Claim[] {
  const records = rootsBeside(root).flatMap((owner) => recordsIn(owner).map((record) => ({ owner, record })));
  const latest = new Map<string, Claim>();
  for (const { owner, record } of records.sort((one, other) => other.record.turn - one.record.turn)) {
    const later = latest.get(subjectKey(record.subject));
    if (later) later.earlier.push(record);
    else latest.set(subjectKey(record.subject), withLease(owner, record));
  }
  return [...latest.values()];
}

export function findClaim(root: string, subject: string): Claim | undefined {
  return readClaims(root).find((claim) => subjectKey(claim.subject) === subjectKey(subject));
}

export function recordOf({ subject, turn, run, holder, steady, tree, branch, since, shared }: Claim): ClaimRecord {
  return { subject, turn, run, holder, steady, tree, branch, since, shared };
}

export const minutesUntil = (time: number): number => Math.max(0, Math.ceil((time - Date.now()) / 60_000));

export function writeClaim(root: string, record: ClaimRecord): void {
  const file = join(root, CLAIMS_FOLDER, `${subjectHash(record.subject)}.json`);
  writeWhole(file, jsonFile({ format: CLAIM_FORMAT, ...record }));
}

/** A record that cannot be read claims nothing. Its run writes it anew when it next goes on. */
function recordsIn(root: string): ClaimRecord[] {
  return namesIn(join(root, CLAIMS_FOLDER)).flatMap((name) => {
    if (!name.endsWith(".json")) return [];
    const stored = ifPossible(() => JSON.parse(readText(join(root, CLAIMS_FOLDER, name))));
    refuseNewer(stored, CLAIM_FORMAT, join(root, CLAIMS_FOLDER, name), "claim");
    const { format, ...record } = stored ?? {};
    return format === CLAIM_FORMAT ? [record] : [];
  });
}

/** A run that is done keeps its claim while the lease lasts, as its work has still to be pushed. */
function withLease(root: string, record: ClaimRecord): Claim {
  const summary = readSummary(root, record.run);
  const claim = { ...record, root, status: summary?.status, minutesLeft: 0, earlier: [] };
  if (record.releasedBy || claim.status === "stopped" || claim.status === "failed") {
    return { ...claim, state: "released" };
  }
  if (!summary || isAbandoned(summary)) return { ...claim, state: "stale" };
  const end = idleAt(summary);
  return { ...claim, state: "held", expires: new Date(end).toISOString(), minutesLeft: minutesUntil(end) };
}
