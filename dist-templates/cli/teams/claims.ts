import type { Builds } from "#runtime/builds.ts";
import { checkSubject, releaseClaim } from "#runtime/claims/hold.ts";
import { type Claim, readClaims } from "#runtime/claims/store.ts";
import { count } from "#system/amounts.ts";
import { requireRoot } from "#system/project.ts";
import { oneLine, paint, plain } from "#system/terminal.ts";
import { indent } from "#views/terminal/parts.ts";
import { respond } from "../program.ts";
import { refuseSpawnedAgent } from "../running/current-run.ts";

export function list({ program }: Builds, options: { json?: boolean }): void {
  // A stale claim of a finished run is only history.
  const claims = readClaims(requireRoot())
    .filter(({ state, status }) => state === "held" || (state === "stale" && status && status !== "done"))
    .sort((one, other) => Date.parse(one.since) - Date.parse(other.since));
  const none = `No subject is claimed. A run claims one with \`${program} run NAME --subject SUBJECT\`.`;
  respond(options, { value: { claims: claims.map(shown) }, text: claims.map(describe).join("\n\n") || none });
}

export function release({ program }: Builds, subject: string, options: { json?: boolean }): void {
  refuseSpawnedAgent("release a claim");
  const claim = releaseClaim(requireRoot(), checkSubject(subject), program);
  const value = { released: shown({ ...claim, state: "released", expires: undefined }) };
  respond(options, { value, text: plain(`"${claim.subject}" is free. ${claim.holder} held it.`) });
}

function shown({ subject, state, holder, run, tree, branch, since, expires }: Claim): object {
  return { subject, state, holder, run, tree, branch, since, expires };
}

function describe(claim: Claim): string {
  const { subject, state, holder, run, status, tree, branch, minutesLeft } = claim;
  const lease =
    state === "held" ? `held, for ${count(minutesLeft, "more idle minute")}` : "stale: the next run takes it over";
  const details = [`${holder}, run ${run} (${status})`, `${tree}${branch ? `, on ${branch}` : ""}`];
  return [`${paint("bold", oneLine(subject, 200))}  ${lease}`, ...indent(details.map(plain))].join("\n");
}
