/** What a run needs to itself while it works: the claim on its subject, and the right to write to its files. */
import { holdClaim } from "../claims/hold.ts";
import type { Claimed } from "../journal/entries.ts";
import { holdWriteLock, type Occupant } from "./write-lock.ts";

interface Needs {
  /** The flow has a role that writes. */
  writes: boolean;
  subject?: string;
  stateRemote?: string;
  /** The claim passes to whoever is acting now. */
  handOver?: boolean;
}

/**
 * Writes the run's summary, which is how rivals see that it is alive. Where a claim was newly taken, it is given the
 * journal entry that says so.
 */
type MarkActive = (claimed?: Claimed) => void;

/**
 * Takes or renews all that the run needs, or throws and takes nothing. The calls nest (claim, then write lock, then
 * `markActive`), so that no rival can see the run as holding something while it still looks idle.
 */
export function reserve(occupant: Occupant, needs: Needs, markActive: MarkActive): void {
  const { writes, subject, stateRemote, handOver } = needs;
  function lockAndMark(claimed?: Claimed): void {
    if (writes) holdWriteLock(occupant, () => markActive(claimed));
    else markActive(claimed);
  }

  if (subject === undefined) lockAndMark();
  else holdClaim({ ...occupant, subject, stateRemote }, lockAndMark, handOver);
}
