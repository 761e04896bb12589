/** Taking, keeping and giving up claims. Each is decided under one lock that spans the repository's work trees. */
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { count } from "#system/amounts.ts";
import { EXIT, ifPossible, OpcError } from "#system/errors.ts";
import { Locks } from "#system/locks.ts";
import { SHARED_LOCKS_FOLDER } from "#system/project.ts";
import { shellWord } from "#system/terminal.ts";
import { branchAt, rootsBeside } from "#workspace/git/git-folder.ts";
import { changeSharedClaim, subjectKey } from "#workspace/shared-claims.ts";
import type { Claimed } from "../journal/entries.ts";
import { currentActor, currentIdentity } from "../runs/actor.ts";
import { isOver, readSummary } from "../runs/summary.ts";
import type { Occupant } from "../runs/write-lock.ts";
import { sharedForm, withShared } from "./publish.ts";
import { readAllClaims, remoteOf, standingClaim } from "./shared.ts";
import { type Claim, type ClaimRecord, findClaim, recordOf, writeClaim } from "./store.ts";

const MAX_SUBJECT_LENGTH = 200;
/** With less than this left of the remote's lease, another machine's clock may already be past it. */
const SKEW_MS = 5 * 60_000;

interface Claimant extends Occupant {
  subject: string;
  /** `fleet.state`. */
  stateRemote?: string;
}

export function checkSubject(given: string): string {
  const subject = given.trim().normalize();
  if (subject !== "" && subject.length <= MAX_SUBJECT_LENGTH && !/\p{Cc}/u.test(subject)) return subject;
  const message = `A subject is one line of 1 to ${MAX_SUBJECT_LENGTH} characters, such as a ticket's number or a branch's name.`;
  throw new OpcError("usage", message, EXIT.usage);
}

/**
 * Takes or keeps the claim for a run, or refuses. `markActive` must leave a fresh summary, which is the lease, and put
 * the entry that it may be given in the journal. With `handOver`, the run's claim passes to whoever is acting now.
 */
export function holdClaim(claimant: Claimant, markActive: (entry?: Claimed) => void, handOver = false): void {
  const { root, run, subject } = claimant;
  const remote = remoteOf(root, claimant.stateRemote);
  exclusively(root, () => {
    const local = findClaim(root, subject);
    const { actor, steady } = currentIdentity();
    const isKept = local?.run === run && local.state !== "released" && (!handOver || local.holder === actor);
    if (isKept && (!remote || Date.parse(local.shared?.expires ?? "") > Date.now() + SKEW_MS)) return markActive();

    const tree = realpathSync(claimant.tree);
    const turn = (local?.turn ?? 0) + 1;
    const since = new Date().toISOString();
    const fresh: ClaimRecord = { subject, turn, run, holder: actor, steady, tree, branch: branchAt(tree), since };
    const record = isKept ? recordOf(local) : fresh;
    const shared = sharedForm(record);
    let last = local;
    if (!remote) refuseIfHeld(claimant, last);
    else {
      changeSharedClaim(remote, subject, (other) => {
        last = other ? standingClaim(local, other) : local;
        refuseIfHeld(claimant, last);
        return shared;
      });
    }
    try {
      markActive(isKept && last?.run === run ? undefined : claimedEntry(record, last));
    } catch (error) {
      const free = { ...shared, releasedBy: actor };
      if (remote && !isKept) ifPossible(() => changeSharedClaim(remote, subject, () => free));
      throw error;
    }
    writeClaim(root, remote ? withShared(record, shared) : record);
  });
}

function claimedEntry({ subject, holder: actor, run }: ClaimRecord, last: Claim | undefined): Claimed {
  const isOwn = last?.holder === actor && (last.run === run || isFinished(last));
  if (!last || last.state === "released" || isOwn) return { type: "claimed", subject, actor };
  const earlier = readSummary(last.root, last.run);
  const { summary } = earlier ? sharedForm(last, earlier) : last;
  const work = last.run !== run && { branch: last.branch, summary };
  return { type: "claimed", subject, actor, from: { actor: last.holder, run: last.run, ...work } };
}

export function refuseIfClaimed(claimant: Claimant): void {
  const claims = readAllClaims(claimant.root, remoteOf(claimant.root, claimant.stateRemote));
  const key = subjectKey(claimant.subject);
  refuseIfHeld(
    claimant,
    claims.find(({ subject }) => subjectKey(subject) === key),
  );
}

/** A holder may follow a finished run with another. */
function refuseIfHeld({ root, run, subject, program }: Claimant, claim: Claim | undefined): void {
  if (claim?.state !== "held" || claim.run === run) return;
  if (isFinished(claim) && claim.holder === currentActor()) return;
  const wayOut = isFinished(claim)
    ? `That run is done. If its work has been pushed or dropped, free the subject with \`${program} claims release ${shellWord(subject)}\`.`
    : `Let it finish, or ${howToStop(claim, root, program)}.`;
  const message = [
    `"${subject}" is claimed by ${claim.holder}, for run ${claim.run}.`,
    wayOut,
    `If nothing more happens in it, the claim can be taken over in ${count(claim.minutesLeft, "minute")}.`,
  ];
  throw new OpcError("subject-claimed", message.join("\n"));
}

/** Frees a subject before its lease runs out. */
export function releaseClaim(root: string, subject: string, program: string, stateRemote?: string): Claim {
  const remote = remoteOf(root, stateRemote);
  return exclusively(root, () => {
    const local = findClaim(root, subject);
    const releasedBy = currentActor();
    let claim = local;
    if (remote) {
      changeSharedClaim(remote, subject, (shared) => {
        claim = releasable(shared ? standingClaim(local, shared) : local, { root, subject, program });
        return shared && { ...shared, releasedBy };
      });
    }
    const released = releasable(claim, { root, subject, program });
    if (local) writeClaim(root, { ...recordOf(local), turn: local.turn + 1, releasedBy });
    return released;
  });
}

function releasable(claim: Claim | undefined, { root, subject, program }: Omit<Claimant, "run" | "tree">): Claim {
  if (!claim || claim.state === "released") {
    throw new OpcError("not-claimed", `"${subject}" is not claimed. \`${program} claims\` lists the claims.`);
  }
  if (claim.state !== "held" || isFinished(claim)) return claim;
  const message = `Run ${claim.run} is still at work on "${subject}". To free the subject, ${howToStop(claim, root, program)}.`;
  throw new OpcError("subject-claimed", message);
}

function isFinished({ status }: Claim): boolean {
  return status !== undefined && isOver(status);
}

function howToStop({ run, root: owner }: Claim, root: string, program: string): string {
  return `end it with \`${program} stop --run ${run}\`${owner === realpathSync(root) ? "" : ` in ${owner}`}`;
}

function exclusively<T>(root: string, work: () => T): T {
  const [own = root] = rootsBeside(root);
  const others = (): string[] =>
    rootsBeside(own)
      .slice(1)
      .map((other) => join(other, SHARED_LOCKS_FOLDER));
  return new Locks(join(own, SHARED_LOCKS_FOLDER), others).during("claims", work);
}
