import { posix } from "node:path";
import type { Reply } from "#cli/program.ts";
import { count } from "#system/amounts.ts";
import { indentedTable } from "#system/columns.ts";
import { EXIT, type ExitCode } from "#system/errors.ts";
import { paint, plain, warn } from "#system/terminal.ts";
import { installInto, uninstallFrom } from "../install/install.ts";
import type { AnyPlan, Change } from "../install/plan.ts";

interface Options {
  dryRun?: boolean;
}

export async function install(root: string, names: string[], { dryRun = false }: Options): Promise<Reply> {
  const { plans, hasHost, warnings } = await installInto(root, names, dryRun);
  warnings.forEach(warn);
  const steps = plans.filter(({ refused }) => !refused).flatMap(({ target }) => target.afterwards);
  if (steps.length > 0 && hasHost)
    steps.push("Check the result with `opc doctor`, and commit what `git status` shows.");
  const exit = plans.some(({ problems }) => problems.length > 0) ? EXIT.failed : EXIT.ok;
  return report(plans, { unchanged: "is up to date", dryRun, steps: dryRun ? [] : steps, exit });
}

export async function uninstall(names: string[], { dryRun = false }: Options): Promise<Reply> {
  const plans = await uninstallFrom(names, dryRun);
  const exit = plans.some(({ refused }) => refused) ? EXIT.failed : EXIT.ok;
  return report(plans, { unchanged: "has nothing of opc's", dryRun, steps: [], exit });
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
