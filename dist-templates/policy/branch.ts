/** A rule's `branch`. */
import { globMatcher } from "#protocol/globs.ts";
import { type Act, UNKNOWN } from "./act.ts";
import type { RepositoryFacts } from "./facts.ts";
import { invocationOf, valuesOf } from "./shell/arguments.ts";

/** Whether an act may run on one of these branches. A switch earlier in its line counts. */
export function mayRunOn(
  branches: string[],
  act: Act,
  acts: readonly Act[],
  tree: string,
  git: RepositoryFacts,
): boolean {
  const earlier = acts.slice(0, acts.indexOf(act)).filter(({ folder }) => folder === act.folder);
  const branch = earlier.map((before) => switchesTo(before, git)).findLast(Boolean) ?? git.branch(tree);
  return branch === "-" || branch?.includes(UNKNOWN) || isAmong(branches, branch);
}

/** A detached HEAD is on no branch. */
export function isAmong(branches: string[], branch: string | undefined): boolean {
  return branch !== undefined && globMatcher(branches)(branch);
}

function switchesTo(act: Act, git: RepositoryFacts): string | undefined {
  const invocation = invocationOf(act);
  const [subcommand, target, ...paths] = invocation.operands;
  if (invocation.program !== "git" || !subcommand || !/^(switch|checkout)$/.test(subcommand.text)) return undefined;
  const flags = invocation.flags.filter(({ at }) => at > subcommand.at);
  const [created] = valuesOf({ ...invocation, flags }, "-b", "-B", "-c", "-C", "--create", "--orphan");
  if (created !== undefined || !target || paths.length > 0) return created;
  const isBranch =
    subcommand.text === "switch" ||
    target.text === "-" ||
    target.text.includes(UNKNOWN) ||
    git.isRevision(act.folder, target.text);
  return isBranch ? target.text : undefined;
}
