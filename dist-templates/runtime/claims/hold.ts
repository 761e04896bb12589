/** Taking, keeping and giving up claims. Each is decided under one lock that spans the repository's work trees. */
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { count } from "#system/amounts.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { Locks } from "#system/locks.ts";
import { SHARED_LOCKS_FOLDER } from "#system/project.ts";
import { shellWord } from "#system/terminal.ts";
import { branchAt, rootsBeside } from "#workspace/git/git-folder.ts";
import type { Claimed } from "../journal/entries.ts";
import { currentActor, currentIdentity } from "../runs/actor.ts";
import { isOver } from "../runs/summary.ts";
import type { Occupant } from "../runs/write-lock.ts";
import { type Claim, readClaims, writeClaim } from "./store.ts";

const MAX_SUBJECT_LENGTH = 200;

interface Claimant extends Occupant {
  subject: string;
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
  exclusively(root, () => {
    const last = refuseIfClaimed(claimant);
    const { actor, steady } = currentIdentity();
    const isOwn = last?.run === run && last.state !== "released";
    if (isOwn && (!handOver || last.holder === actor)) return markActive();

    const isTakeover = last && last.state !== "released" && (last.holder !== actor || !isFinished(last));
    markActive({ type: "claimed", subject, actor, ...(isTakeover && { from: { actor: last.holder, run: last.run } }) });
    const tree = realpathSync(claimant.tree);
    const turn = (last?.turn ?? 0) + 1;
    const since = new Date().toISOString();
    writeClaim(root, { subject, turn, run, holder: actor, steady, tree, branch: branchAt(tree), since });
  });
}

/** Gives the claim that stands, if the claimant may have it. A holder may follow a finished run with another. */
export function refuseIfClaimed({ root, run, subject, program }: Claimant): Claim | undefined {
  const claim = readClaims(root).find((other) => other.subject === subject);
  if (claim?.state !== "held" || claim.run === run) return claim;
  if (isFinished(claim) && claim.holder === currentActor()) return claim;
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
export function releaseClaim(root: string, subject: string, program: string): Claim {
  return exclusively(root, () => {
    const claim = readClaims(root).find((other) => other.subject === subject && other.state !== "released");
    if (!claim) {
      throw new OpcError("not-claimed", `"${subject}" is not claimed. \`${program} claims\` lists the claims.`);
    }
    if (claim.state === "held" && !isFinished(claim)) {
      const message = `Run ${claim.run} is still at work on "${subject}". To free the subject, ${howToStop(claim, root, program)}.`;
      throw new OpcError("subject-claimed", message);
    }
    const { turn, run, holder, steady, tree, branch, since } = claim;
    writeClaim(root, { subject, turn: turn + 1, run, holder, steady, tree, branch, since, releasedBy: currentActor() });
    return claim;
  });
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
