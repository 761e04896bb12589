/** The scan findings that people have accepted. They are committed, a file for each, so that branches merge. */
import { join } from "node:path";
import type { AcceptedFinding, Finding } from "#protocol/findings.ts";
import { isRecord, jsonFile, parseJson } from "#protocol/json.ts";
import { OpcError } from "#system/errors.ts";
import { namesIn, readTextIfPresent, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { ACCEPTED_FOLDER } from "#system/project.ts";
import { isSignature, type Signature } from "./debt.ts";

const ACCEPTED_FORMAT = 1;

export function acceptedFile(id: string): string {
  return `${ACCEPTED_FOLDER}/${id}.json`;
}

export function acceptedIds(root: string): string[] {
  return namesIn(join(root, ACCEPTED_FOLDER)).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
}

/** The finding is written out too, so that whoever reviews the commit sees what was accepted. */
export function writeAccepted(root: string, { id, severity, problem, location, accepted }: AcceptedFinding): void {
  const record = { format: ACCEPTED_FORMAT, id, severity, problem, location, accepted };
  writeWhole(join(root, acceptedFile(id)), jsonFile(record));
}

/** Who accepted the finding with this id, if anyone has. */
export function readAcceptance(root: string, id: string): Signature | undefined {
  const text = readTextIfPresent(join(root, acceptedFile(id)));
  if (text === undefined) return undefined;
  const record = parseJson(text);
  refuseNewer(record, ACCEPTED_FORMAT, acceptedFile(id), "acceptance");
  if (isRecord(record) && record.id === id && isSignature(record.accepted)) return record.accepted;
  const hint = "Restore it from git's history, or delete it and accept the finding again.";
  throw new OpcError("damaged-acceptance", `${acceptedFile(id)} is not the record of an accepted finding. ${hint}`);
}

/** Parts the findings that still count from those that have a record and are among `ids`. */
export function sortOutAccepted<T extends Finding & { id: string }>(
  root: string,
  findings: readonly T[],
  ids: ReadonlySet<string>,
): { open: T[]; accepted: (T & AcceptedFinding)[] } {
  const open: T[] = [];
  const accepted: (T & AcceptedFinding)[] = [];
  for (const finding of findings) {
    const signature = ids.has(finding.id) ? readAcceptance(root, finding.id) : undefined;
    if (signature) accepted.push({ ...finding, accepted: signature });
    else open.push(finding);
  }
  return { open, accepted };
}
