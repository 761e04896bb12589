/** Claims on the state remote, which every clone sees. No clone can see another's runs, so each says when it ends. */
import { isRecord, parseJson } from "#protocol/json.ts";
import { digest } from "#system/digest.ts";
import { refuseNewer } from "#system/formats.ts";
import { readRecords, type StateRemote, swapRecord } from "./git/state-remote.ts";

const REFS = "refs/opc/claims/";
const FORMAT = 1;

export interface SharedClaim {
  subject: string;
  run: string;
  holder: string;
  steady: boolean;
  /** The machine and the folder in which the run works. */
  machine: string;
  tree: string;
  branch?: string;
  /** ISO times. */
  since: string;
  expires: string;
  status: "working" | "waiting" | "done" | "failed" | "stopped";
  /** The run's flow, and how far it has got. */
  summary?: string;
  releasedBy?: string;
}

/** Subjects ignore case. */
export const subjectKey = (subject: string): string => subject.normalize().toLowerCase();

export const subjectHash = (subject: string): string => digest(subjectKey(subject)).slice(0, 32);

function claimIn(record: string | undefined): SharedClaim | undefined {
  const stored = parseJson(record ?? "");
  refuseNewer(stored, FORMAT, "A claim on the state remote", "claim");
  if (!isRecord(stored) || typeof stored.subject !== "string") return undefined;
  const { format, ...claim } = stored;
  return claim as unknown as SharedClaim;
}

export function readSharedClaims(remote: StateRemote): SharedClaim[] {
  return readRecords(remote, REFS).flatMap((record) => claimIn(record) ?? []);
}

/** `change` may be asked more than once. It gives the claim that is to stand, or nothing, or throws. */
export function changeSharedClaim(
  remote: StateRemote,
  subject: string,
  change: (last?: SharedClaim) => SharedClaim | undefined,
): void {
  swapRecord(remote, REFS + subjectHash(subject), (record) => {
    const next = change(claimIn(record));
    return next && JSON.stringify({ format: FORMAT, ...next });
  });
}
