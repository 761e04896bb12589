/** Installs into the targets that are named, or uninstalls from them. */
import { EXIT, OpcError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { ensureBuild, peekBuild } from "../store/ensure.ts";
import { gitWarnings } from "../store/git-status.ts";
import { refreshInstalled } from "../store/refresh.ts";
import { applyPlan } from "./apply.ts";
import { planOutsideInstall, planOutsideUninstall } from "./outside/index.ts";
import { type AnyPlan, builtFor, planInstall, planUninstall } from "./plan.ts";
import { installedTargets } from "./record.ts";
import { TARGET_IDS, TARGETS, type Target, targetsCalled } from "./targets.ts";

interface Installation {
  plans: AnyPlan[];
  /** Whether a host is among the targets, and not only git or GitHub. */
  hasHost: boolean;
  warnings: string[];
}

/** Without names, the targets are the hosts that the project is built for. */
export async function installInto(root: string, names: string[], dryRun: boolean): Promise<Installation> {
  const { hosts: named, outside } = targetsCalled(names);
  const build = await (dryRun ? peekBuild(root) : ensureBuild(root, { refresh: false }));
  const isBuilt = (target: Target): boolean => builtFor(target, build.files).length > 0;
  const unbuilt = named.find((target) => !isBuilt(target));
  if (unbuilt) {
    const message = `Nothing is built for ${unbuilt.title}. Add ${unbuilt.id} to \`hosts\` in .opc/opc.yaml.`;
    throw new OpcError("not-built", message, EXIT.usage);
  }

  const hosts = names.length > 0 ? named : TARGETS.filter(isBuilt);
  const plans = hosts.map((target) => carryOut(root, planInstall(root, target, build.files), dryRun));
  for (const id of outside) plans.push(carryOut(root, await planOutsideInstall(root, id), dryRun));
  const warnings: string[] = [];
  if (!dryRun) {
    const others = installedTargets(root).filter((target) => !hosts.includes(target));
    warnings.push(...refreshInstalled(root, build, others).problems, ...(await gitWarnings(root, build)));
  }
  return { plans, hasHost: hosts.length > 0, warnings };
}

/** Needs no build, so that it works when the sources are broken or gone. Without names, it gives only plans that do something. */
export async function uninstallFrom(names: string[], dryRun: boolean): Promise<AnyPlan[]> {
  const { hosts, outside } = targetsCalled(names.length > 0 ? names : TARGET_IDS);
  const root = installedTargets(process.cwd()).length > 0 ? process.cwd() : requireRoot();
  const plans = hosts.map((target) => carryOut(root, planUninstall(root, target, hosts), dryRun));
  for (const id of outside) plans.push(carryOut(root, await planOutsideUninstall(root, id), dryRun));
  return plans.filter(({ changes, problems }) => names.length > 0 || changes.length + problems.length > 0);
}

function carryOut(root: string, plan: AnyPlan, dryRun: boolean): AnyPlan {
  if (!dryRun) applyPlan(root, plan);
  return plan;
}
