/** Keeps what is installed equal to a build. */
import { errnoOf } from "#system/errors.ts";
import { applyPlan } from "../install/apply.ts";
import { type Plan, planInstall } from "../install/plan.ts";
import { installedTargets } from "../install/record.ts";
import type { Build } from "./build.ts";
import { staleOutputs } from "./dist-folder.ts";

/** The committed files that `opc build` would change, and what it would have to leave alone. */
export function staleCommittedFiles(root: string, build: Build): { stale: string[]; problems: string[] } {
  const plans = installedTargets(root).map((target) => planInstall(root, target, build.files));
  const installed = plans.flatMap(({ changes }) => changes.filter(({ local }) => !local).map(({ path }) => path));
  return {
    stale: [...new Set([...staleOutputs(root, build, { committed: true }), ...installed])],
    problems: plans.flatMap(({ problems }) => problems),
  };
}

export function refreshInstalled(
  root: string,
  build: Build,
  targets = installedTargets(root),
): { refreshed: Plan[]; problems: string[] } {
  const refreshed: Plan[] = [];
  const problems: string[] = [];
  for (const target of targets) {
    // Planned one by one, as two targets may share a file.
    const plan = planInstall(root, target, build.files);
    problems.push(...plan.problems);
    if (!plan.pending) continue;
    try {
      applyPlan(root, plan);
      refreshed.push(plan);
    } catch (error) {
      if (!isReadOnly(error)) throw error;
      const hint = `Run \`opc install ${target.id}\` in a terminal of your own.`;
      problems.push(`What is installed for ${target.title} is stale, and its folder is read-only here. ${hint}`);
    }
  }
  return { refreshed, problems };
}

export function isReadOnly(error: unknown): boolean {
  return ["EROFS", "EACCES", "EPERM"].includes(errnoOf(error) ?? "");
}
