import type { Builds } from "#runtime/builds.ts";
import { checkSubject, releaseClaim } from "#runtime/claims/hold.ts";
import { readAllClaims, remoteOf } from "#runtime/claims/shared.ts";
import type { Claim } from "#runtime/claims/store.ts";
import { count } from "#system/amounts.ts";
import { requireRoot } from "#system/project.ts";
import { oneLine, paint, plain } from "#system/terminal.ts";
import { indent } from "#views/terminal/parts.ts";
import { respond } from "../program.ts";
import { refuseSpawnedAgent } from "../running/current-run.ts";

export async function list(builds: Builds, options: { json?: boolean }): Promise<void> {
  const { program } = builds;
  const root = requireRoot();
  const { fleet } = await builds.manifest(root);
  // A stale claim of a finished run is only history.
  const claims = readAllClaims(root, remoteOf(root, fleet?.state))
    .filter(({ state, status }) => state === "held" || (state === "stale" && status && status !== "done"))
    .sort((one, other) => Date.parse(one.since) - Date.parse(other.since));
  const none = `No subject is claimed. A run claims one with \`${program} run NAME --subject SUBJECT\`.`;
  respond(options, { value: { claims: claims.map(shown) }, text: claims.map(describe).join("\n\n") || none });
}

export async function release(builds: Builds, subject: string, options: { json?: boolean }): Promise<void> {
  refuseSpawnedAgent("release a claim");
  const root = requireRoot();
  const { fleet } = await builds.manifest(root);
  const claim = releaseClaim(root, checkSubject(subject), builds.program, fleet?.state);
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
