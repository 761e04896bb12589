import { posix } from "node:path";
import type { Reply } from "#cli/program.ts";
import { count } from "#system/amounts.ts";
import { indentedTable } from "#system/columns.ts";
import { EXIT, type ExitCode, OpcError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { paint, plain, warn } from "#system/terminal.ts";
import { applyPlan } from "../install/apply.ts";
import { planOutsideInstall, planOutsideUninstall } from "../install/outside/index.ts";
import { type AnyPlan, builtFor, type Change, planInstall, planUninstall } from "../install/plan.ts";
import { installedTargets } from "../install/record.ts";
import { TARGET_IDS, TARGETS, type Target, targetsCalled } from "../install/targets.ts";
import { ensureBuild, peekBuild } from "../store/ensure.ts";
import { gitWarnings } from "../store/git-status.ts";
import { refreshInstalled } from "../store/refresh.ts";

interface Options {
  dryRun?: boolean;
}

export async function install(root: string, names: string[], { dryRun = false }: Options): Promise<Reply> {
  const { hosts: named, outside } = targetsCalled(names);
  const build = await (dryRun ? peekBuild(root) : ensureBuild(root, { refresh: false }));
  const isBuilt = (target: Target): boolean => builtFor(target, build.files).length > 0;
  const unbuilt = named.find((target) => !isBuilt(target));
  if (unbuilt) {
    const message = `Nothing is built for ${unbuilt.title}. Add ${unbuilt.id} to \`hosts\` in .opc/opc.yaml.`;
    throw new OpcError("not-built", message, EXIT.usage);
  }

  const targets = names.length > 0 ? named : TARGETS.filter(isBuilt);
  const plans = targets.map((target) => carryOut(root, planInstall(root, target, build.files), dryRun));
  for (const id of outside) plans.push(carryOut(root, await planOutsideInstall(root, id), dryRun));
  if (!dryRun) {
    const others = installedTargets(root).filter((target) => !targets.includes(target));
    refreshInstalled(root, build, others).problems.forEach(warn);
    (await gitWarnings(root, build)).forEach(warn);
  }

  const steps = plans.filter(({ refused }) => !refused).flatMap(({ target }) => target.afterwards);
  if (steps.length > 0 && targets.length > 0)
    steps.push("Check the result with `opc doctor`, and commit what `git status` shows.");
  const exit = plans.some(({ problems }) => problems.length > 0) ? EXIT.failed : EXIT.ok;
  return report(plans, { unchanged: "is up to date", dryRun, steps: dryRun ? [] : steps, exit });
}

/** Needs no build, so that it works when the sources are broken or gone. */
export async function uninstall(names: string[], { dryRun = false }: Options): Promise<Reply> {
  const { hosts: targets, outside } = targetsCalled(names.length > 0 ? names : TARGET_IDS);
  const root = installedTargets(process.cwd()).length > 0 ? process.cwd() : requireRoot();
  const all = targets.map((target) => carryOut(root, planUninstall(root, target, targets), dryRun));
  for (const id of outside) all.push(carryOut(root, await planOutsideUninstall(root, id), dryRun));
  const plans = all.filter(({ changes, problems }) => names.length > 0 || changes.length + problems.length > 0);
  const exit = plans.some(({ refused }) => refused) ? EXIT.failed : EXIT.ok;
  return report(plans, { unchanged: "has nothing of opc's", dryRun, steps: [], exit });
}

function carryOut(root: string, plan: AnyPlan, dryRun: boolean): AnyPlan {
  if (!dryRun) applyPlan(root, plan);
  return plan;
}

interface Ending {
  unchanged: string;
  dryRun: boolean;
  steps: string[];
  exit: ExitCode;
}

function report(plans: readonly AnyPlan[], { unchanged, dryRun, steps, exit }: Ending): Reply {
  const sections = plans.map(({ target, changes, problems }) => {
    const title = paint("bold", target.title);
    if (changes.length + problems.length === 0) return `${title} ${unchanged}.`;
    const rows = dryRun ? changes.map(({ action, path }) => [action, plain(path)]) : summarise(changes);
    const troubles = problems.map((problem) => `  ${paint("red", "problem:")} ${plain(problem)}`);
    return [title, indentedTable(rows), ...troubles].filter(Boolean).join("\n");
  });
  if (plans.length === 0) sections.push("Nothing of opc's is installed here.");
  if (steps.length > 0)
    sections.push(`${paint("bold", "What is left for you")}\n${indentedTable(steps.map((step) => [`- ${step}`]))}`);
  if (dryRun) sections.push("This was a dry run, so nothing was changed.");

  const targets = plans.map(({ target, changes, problems }) => ({
    target: target.id,
    changes: changes.map(({ action, path }) => ({ action, path })),
    problems,
  }));
  return { value: { dryRun, targets, next: steps }, text: sections.join("\n\n"), exit };
}

const DONE = { add: "added", update: "updated", remove: "removed" };

/** One row for each folder. */
function summarise(changes: readonly Change[]): string[][] {
  const groups = new Map<string, Change[]>();
  for (const change of changes) {
    const key = `${change.action} ${posix.dirname(change.path)}`;
    groups.set(key, [...(groups.get(key) ?? []), change]);
  }
  return [...groups.values()].flatMap(([first, ...rest]) => {
    if (!first) return [];
    const what = rest.length === 0 ? first.path : `${posix.dirname(first.path)}/ (${count(rest.length + 1, "file")})`;
    return [[DONE[first.action], plain(what)]];
  });
}
