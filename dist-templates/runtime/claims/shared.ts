/** With `fleet.state`, a claim is also held on the state remote. Hooks load this. */
import { hostname } from "node:os";
import type { StateRemote } from "#workspace/git/state-remote.ts";
import { readSharedClaims, type SharedClaim, subjectKey } from "#workspace/shared-claims.ts";
import { type Claim, minutesUntil, readClaims } from "./store.ts";

export const remoteOf = (root: string, address?: string): StateRemote | undefined =>
  address === undefined ? undefined : { root, address };

/** The claim that stands for each subject, in this clone or any other. */
export function readAllClaims(root: string, remote: StateRemote | undefined): Claim[] {
  const claims = new Map(readClaims(root).map((claim) => [subjectKey(claim.subject), claim]));
  for (const shared of remote ? readSharedClaims(remote) : []) {
    const key = subjectKey(shared.subject);
    claims.set(key, standingClaim(claims.get(key), shared));
  }
  return [...claims.values()];
}

/** Of its own claim, this clone knows best: it sees at once that a run was killed. */
export function standingClaim(local: Claim | undefined, shared: SharedClaim): Claim {
  const { machine, tree, status, releasedBy } = shared;
  if (local && isSameClaim(local, shared) && !releasedBy) return local;
  const place = machine === hostname() ? tree : `${machine}:${tree}`;
  const minutesLeft = minutesUntil(Date.parse(shared.expires));
  const isFree = releasedBy || status === "stopped" || status === "failed";
  const state = isFree ? "released" : minutesLeft > 0 ? "held" : "stale";
  if (local && state !== "held" && local.since > shared.since) return local;
  const earlier = local ? [local, ...local.earlier] : [];
  return { ...shared, turn: local?.turn ?? 0, tree: place, root: place, state, minutesLeft, earlier };
}

export function isSameClaim(one: Pick<Claim, "run" | "since">, other: Pick<Claim, "run" | "since">): boolean {
  return one.run === other.run && one.since === other.since;
}
