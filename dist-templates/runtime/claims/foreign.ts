/** What `holder-only` asks: is the work in this tree claimed by somebody else? */
import { realpathSync } from "node:fs";
import type { Claim as ForeignClaim } from "#policy/facts.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { projectOf } from "#workspace/copy-folders.ts";
import { branchAt } from "#workspace/git/git-folder.ts";
import { subjectKey } from "#workspace/shared-claims.ts";
import { type Chat, currentIdentity } from "../runs/actor.ts";
import { readAllClaims, remoteOf } from "./shared.ts";
import type { Claim } from "./store.ts";

/** `tree` is the project root that the caller is in. `chat` is the one whose hook is asking. */
export function foreignClaim(tree: string, chat?: Chat, stateRemote?: string): ForeignClaim | undefined {
  // Where commands cannot tell their chat, a claim was never made in its name.
  const caller = currentIdentity(chat && HOSTS[chat.host].chatVariable ? chat : undefined);
  const here = realpathSync(tree);
  const branch = branchAt(tree);
  const isAbout = (claim: Claim): boolean =>
    claim.tree === here ||
    subjectKey(claim.subject) === subjectKey(branch ?? "") ||
    [claim, ...claim.earlier].some((record) => branch !== undefined && record.branch === branch);
  // A run's own commands and agents act for its holder. Each is told the run's folder.
  const isOwn = ({ holder, run }: Claim): boolean =>
    holder === caller.actor || process.env.OPC_ARTIFACTS?.includes(run) === true;

  const claims = readAllClaims(tree, remoteOf(projectOf(tree), stateRemote));
  const foreign = claims.filter((claim) => claim.state === "held" && isAbout(claim) && !isOwn(claim));
  const claim = foreign.find(({ steady }) => steady) ?? foreign[0];
  return claim && { subject: claim.subject, holder: claim.holder, certain: claim.steady && caller.steady };
}
