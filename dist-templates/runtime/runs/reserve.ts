import { holdClaim } from "../claims/hold.ts";
import type { Claimed } from "../journal/entries.ts";
import { holdWorkTree, type Occupant } from "./write-lock.ts";

interface Needs {
  writes: boolean;
  subject?: string;
  /** The claim passes to whoever is acting now. */
  handOver?: boolean;
}

/** Takes or keeps all that a run needs to itself, or refuses and takes nothing. `showActive` is as for `holdClaim`. */
export function hold(occupant: Occupant, needs: Needs, showActive: (claimed?: Claimed) => void): void {
  const { writes, subject, handOver } = needs;
  const inTree = (claimed?: Claimed): void =>
    writes ? holdWorkTree(occupant, () => showActive(claimed)) : showActive(claimed);
  if (subject === undefined) inTree();
  else holdClaim({ ...occupant, subject }, inTree, handOver);
}
