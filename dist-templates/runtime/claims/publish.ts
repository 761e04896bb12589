/** Tells the state remote of a claim's run: that it goes on, sleeps or has ended. */
import { hostname } from "node:os";
import { ifPossible } from "#system/errors.ts";
import { changeSharedClaim, type SharedClaim } from "#workspace/shared-claims.ts";
import type { Run } from "../runs/run.ts";
import { IDLE_MS, idleAt, isOver, type RunSummary, readSummary } from "../runs/summary.ts";
import { isSameClaim, remoteOf } from "./shared.ts";
import { type ClaimRecord, findClaim, recordOf, writeClaim } from "./store.ts";

/** The remote's lease is this much longer, so that a working run need not push more often. */
const SLACK_MS = 10 * 60_000;
const RETRY_MS = 60_000;
let failedAt = 0;

/** `summary` is absent while the run is being opened. */
export function sharedForm({ turn, shared, ...record }: ClaimRecord, summary?: RunSummary): SharedClaim {
  const { name, status = "working", at = [] } = summary ?? {};
  const end = summary ? idleAt(summary) : Date.now() + IDLE_MS;
  const expires = new Date(end + (isOver(status) ? 0 : SLACK_MS)).toISOString();
  const progress = at.length > 0 ? `${status} at ${at.slice(0, 3).join(", ")}` : status;
  return { ...record, machine: hostname(), status, expires, summary: name && `${name}, ${progress}` };
}

export function withShared(record: ClaimRecord, { status, expires, summary }: SharedClaim): ClaimRecord {
  return { ...record, shared: { status, expires, summary } };
}

/** If the remote cannot be told, its lease runs out, and the run then has to take the claim anew. */
export function publishClaim({ root, id, opened, workflow }: Run): void {
  const remote = remoteOf(root, workflow.stateRemote);
  if (!remote || opened.subject === undefined || Date.now() - failedAt < RETRY_MS) return;
  const claim = findClaim(root, opened.subject);
  const summary = readSummary(root, id);
  if (!summary || claim?.run !== id || !claim.shared || claim.releasedBy) return;
  const isCovered = isOver(summary.status) || Date.parse(claim.shared.expires) >= idleAt(summary);
  if (claim.shared.status === summary.status && claim.shared.summary !== undefined && isCovered) return;
  const record = recordOf(claim);
  const next = sharedForm(record, summary);
  let isHeld = false;
  const told = ifPossible(() => {
    changeSharedClaim(remote, claim.subject, (last) => {
      isHeld = last !== undefined && isSameClaim(last, claim) && !last.releasedBy;
      return isHeld ? next : undefined;
    });
    return true;
  });
  if (told) writeClaim(root, isHeld ? withShared(record, next) : { ...record, shared: undefined });
  else failedAt = Date.now();
}
