/** The debt ledger: what people let pass unchecked. It is committed, a file for each entry, so that branches merge. */

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Finding } from "#protocol/findings.ts";
import { isRecord, jsonFile, parseJson } from "#protocol/json.ts";
import { explainError, OpcError } from "#system/errors.ts";
import { namesIn, readText, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { DEBT_FOLDER } from "#system/project.ts";

export const DEBT_FORMAT = 1;

/** Who did it, when (an ISO time) and why. */
export interface Signature {
  by: string;
  at: string;
  reason: string;
}

/** Users commit these, so the shape may gain optional fields but never change. */
export interface Debt {
  format: number;
  /** The name of its file, without `.json`. */
  id: string;
  kind: "skip" | "waiver";
  /** The flow or runbook whose step was skipped, or the gate that was waived. */
  name: string;
  /** For a skip: the step, and its run. */
  address?: string;
  run?: string;
  security: boolean;
  /** HEAD when it was accepted. The work that went unchecked came after it, or was on its branch. */
  commit?: string;
  /** What was open at a skipped step. */
  findings: Pick<Finding, "severity" | "problem" | "location">[];
  accepted: Signature;
  /** What closes it, in words. */
  until: string;
  closed?: Signature;
}

export interface DebtLedger {
  /** Oldest first. */
  open: Debt[];
  closed: Debt[];
  /** Entries that cannot be read. Any of them may be open. */
  damaged: { file: string; message: string }[];
}

export function debtFile(id: string): string {
  return `${DEBT_FOLDER}/${id}.json`;
}

/** It never throws for an entry. */
export function readDebt(root: string): DebtLedger {
  const ledger: DebtLedger = { open: [], closed: [], damaged: [] };
  const names = namesIn(join(root, DEBT_FOLDER)).filter((name) => /^[^.].*\.json$/.test(name));
  for (const id of names.map((name) => name.slice(0, -".json".length))) {
    try {
      const debt = readEntry(root, id);
      (debt.closed ? ledger.closed : ledger.open).push(debt);
    } catch (error) {
      ledger.damaged.push({ file: debtFile(id), message: explainError(error).message });
    }
  }
  for (const list of [ledger.open, ledger.closed]) {
    list.sort((one, other) => Date.parse(one.accepted.at) - Date.parse(other.accepted.at));
  }
  return ledger;
}

/** The open entries of another work tree that the ledger of `root` does not have. */
export function debtOnlyIn(other: string, root: string): Debt[] {
  return readDebt(other).open.filter(({ id }) => !existsSync(join(root, debtFile(id))));
}

export function writeDebt(root: string, debt: Debt): Debt {
  writeWhole(join(root, debtFile(debt.id)), jsonFile(debt));
  return debt;
}

/** "step verify of ship, skipped" or "gate secure, waived". */
export function debtTitle({ kind, name, address }: Debt): string {
  return kind === "skip" ? `step ${address} of ${name}, skipped` : `gate ${name}, waived`;
}

/** What to tell the person who has just accepted it. */
export function debtNotice({ id, security }: Debt, tree: string): string {
  const file = relative(process.cwd(), join(tree, debtFile(id)));
  return `This is recorded as ${security ? "security " : ""}debt ${id}. Commit ${file} with the work.`;
}

function readEntry(root: string, id: string): Debt {
  const text = readText(join(root, debtFile(id)));
  const entry = parseJson(text);
  refuseNewer(entry, DEBT_FORMAT, debtFile(id), "debt");
  if (isDebt(entry)) return { ...entry, id };
  const hint = /^<{7} /m.test(text) ? "It holds a merge conflict: keep one side." : "Restore it from git's history.";
  throw new OpcError("damaged-debt", `${debtFile(id)} is not a debt entry. ${hint}`);
}

function hasText(value: unknown, keys: string[]): boolean {
  return isRecord(value) && keys.every((key) => typeof value[key] === "string");
}

export function isSignature(value: unknown): value is Signature {
  return hasText(value, ["by", "at", "reason"]);
}

function isDebt(entry: unknown): entry is Debt {
  return (
    isRecord(entry) &&
    entry.format === DEBT_FORMAT &&
    hasText(entry, ["kind", "name", "until"]) &&
    typeof entry.security === "boolean" &&
    Array.isArray(entry.findings) &&
    entry.findings.every((finding) => hasText(finding, ["severity", "problem"])) &&
    isSignature(entry.accepted) &&
    (entry.closed === undefined || isSignature(entry.closed))
  );
}
