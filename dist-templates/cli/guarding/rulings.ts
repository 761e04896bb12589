import { factsAt } from "#hooks/facts.ts";
import { requiredDigests } from "#hooks/installed.ts";
import { placeIn } from "#hooks/place.ts";
import type { VetRequest } from "#hooks/vet/packages.ts";
import type { Directories } from "#policy/act.ts";
import type { PolicyFacts } from "#policy/facts.ts";
import type { Ruling } from "#policy/judge.ts";
import type { Manifest } from "#protocol/manifest.ts";
import type { Builds } from "#runtime/builds.ts";

/** What a hook would know, for a call that is made in this folder. */
export function surroundings(
  builds: Builds,
  root: string,
  manifest: Manifest,
): { dirs: Directories; facts: PolicyFacts } {
  const dirs = placeIn(root, process.cwd());
  const vet = async (request: VetRequest): Promise<string[]> =>
    (await import("#hooks/vet/packages.ts")).vetPackages(request);
  const caller = { program: builds.program, vet, stateRemote: manifest.fleet?.state };
  return { dirs, facts: factsAt(dirs, requiredDigests(manifest), caller) };
}

/** For `--json`: the ruling that counts. */
export function strongestOf([ruling]: readonly Ruling[]): { action: string; rule?: string; reason?: string } {
  return ruling ? { action: ruling.action, rule: ruling.rule.id, reason: ruling.reason } : { action: "none" };
}
