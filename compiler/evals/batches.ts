/** What `opc eval` keeps of each batch. Users keep these files, so the shapes may gain optional fields but never change. */

import { join } from "node:path";
import type { RunFinding, Verdict } from "#protocol/findings.ts";
import { isRecord, jsonFile, parseJson } from "#protocol/json.ts";
import type { CallFacts } from "#runtime/journal/entries.ts";
import { digest } from "#system/digest.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { prepareRunsFolder, RUNS_FOLDER } from "#system/project.ts";
import { visibleNamesIn } from "../load/sources.ts";

const BATCH_FORMAT = 1;
const BATCHES_FOLDER = `${RUNS_FOLDER}/evals`;

export interface Trial {
  /** Left out when the answer is invalid. */
  verdict?: Verdict;
  /** Why there is no verdict. */
  invalid?: string;
  findings: RunFinding[];
  calls: (Partial<CallFacts> & { address: string; invalid?: string })[];
}

export interface CaseResult {
  name: string;
  /** A hash of the case's files, inputs and expectation. */
  digest: string;
  expect: Verdict[];
  outcome: "right" | "wrong" | "unreliable";
  reviewers: { address: string; prompt: string }[];
  trials: Trial[];
}

export interface Batch {
  batch: string;
  /** Every case that was asked for was judged. */
  complete: boolean;
  cases: CaseResult[];
}

/** From the project's root. */
export function batchFolder(id: string): string {
  return `${BATCHES_FOLDER}/${id}`;
}

function batchFile(id: string): string {
  return `${batchFolder(id)}/batch.json`;
}

export function saveBatch(root: string, batch: Batch): void {
  prepareRunsFolder(root);
  const stored = { format: BATCH_FORMAT, hash: digest(JSON.stringify(batch)), ...batch };
  writeWhole(join(root, batchFile(batch.batch)), jsonFile(stored));
}

/** The last two complete batches, newest first, and a notice for each that was passed over as unreadable. */
export function lastBatches(root: string): { batches: Batch[]; notices: string[] } {
  const batches: Batch[] = [];
  const notices: string[] = [];
  for (const id of visibleNamesIn(join(root, BATCHES_FOLDER)).reverse()) {
    if (batches.length === 2) break;
    const batch = readBatch(root, id);
    if (typeof batch === "string") notices.push(`${batchFile(id)} ${batch}, and was passed over.`);
    else if (batch.complete) batches.push(batch);
  }
  return { batches, notices };
}

function readBatch(root: string, id: string): Batch | string {
  const stored = parseJson(readTextIfPresent(join(root, batchFile(id))) ?? "");
  const { format, hash, ...batch } = isRecord(stored) ? stored : {};
  if (Number(format) > BATCH_FORMAT) return "was written by a newer opc";
  return hash === digest(JSON.stringify(batch)) ? (batch as unknown as Batch) : "is missing or damaged";
}
