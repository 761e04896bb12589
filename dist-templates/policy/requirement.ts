/** Decides a `require` rule for the act that it matched. */
import type { Act, Directories } from "./act.ts";
import type { CommitPlan, PolicyFacts } from "./facts.ts";
import { below, isLocated, resolvePath, segmentsOf } from "./paths.ts";
import { hasFlag, type Invocation, invocationOf } from "./shell/arguments.ts";

/** Subcommands of git that can change the files on disk. */
const EDITING_GIT = new Set(
  "am apply checkout cherry-pick clean merge pull rebase restore revert stash switch".split(" "),
);
/** Programs that run a formatter when asked for `fmt`, `format` or `lint:fix`. */
const TASK_RUNNERS = new Set("npm pnpm yarn bun deno make just cargo go ruff dotnet mix terraform".split(" "));
const LISTED_PATHS = 5;

/** What is missing and how to get it; nothing when the requirement is met. */
export async function unmetRequirement(
  gates: string[],
  act: Act,
  acts: readonly Act[],
  dirs: Directories,
  facts: PolicyFacts,
): Promise<string | undefined> {
  const tree = treeOfAct(act, dirs);
  if (tree === undefined) return undefined;
  const earlier = act.words.length > 0 ? acts.slice(0, acts.indexOf(act)) : [];

  if (earlier.some((before) => mayEdit(before, tree))) {
    return `This line changes files first, so no earlier pass would cover them. Make the change on its own, run ${gateCommands(gates, facts)}, then run the rest.`;
  }
  const missing = await facts.withoutEvidence(tree, gates);
  if (missing.length > 0) return `${noEvidence(missing, facts)} on its own, fix what it reports, then try again.`;
  if (gitSubcommand(act) !== "commit") return undefined;

  const paths = await facts.uncheckedInCommit(tree, { ...planOf(act, earlier, tree), gates });
  if (paths.length === 0) return undefined;
  if (paths.every((path) => /^\.opc\/(debt|accepted)\//.test(path))) {
    const folders = [...new Set(paths.map((path) => path.split("/", 2).join("/")))].join(" ");
    return `The record of a person's decision belongs in the commit. Stage it with \`git add ${folders}\`, then try again.`;
  }
  const more = paths.length > LISTED_PATHS ? ` and ${paths.length - LISTED_PATHS} more` : "";
  if (paths.every((path) => path.startsWith("../"))) {
    return `The commit would hold edits beside this project that the last pass does not cover: ${paths.slice(0, LISTED_PATHS).join(", ")}${more}. Leave them out, or stage them as they are and run ${gateCommands(gates, facts)} again.`;
  }
  return `The commit would differ from the files that passed, at ${paths.slice(0, LISTED_PATHS).join(", ")}${more}. Stage them with \`git add\`, or set them aside and run ${gateCommands(gates, facts)} again.`;
}

/** The work tree that an act is about. git in another repository is none of this project's business. */
export function treeOfAct(act: Act, dirs: Directories): string | undefined {
  const where = act.words.length > 0 ? act.folder : (act.touches[0]?.path ?? act.folder);
  const known = isLocated(where) ? dirs.treeOf(where) : dirs.root;
  const isElsewhere = gitSubcommand(act) !== undefined && below(where, dirs.root) === undefined;
  return known ?? (isElsewhere ? undefined : dirs.root);
}

/** Ends in the middle of a sentence, after the command to run. */
export function noEvidence(gates: string[], facts: Pick<PolicyFacts, "program">): string {
  const names = gates.map((gate) => `"${gate}"`).join(" and ");
  const subject = gates.length === 1 ? `The gate ${names} has` : `The gates ${names} have`;
  return `${subject} not passed on the current files. Run ${gateCommands(gates, facts)}`;
}

function gateCommands(gates: string[], { program }: Pick<PolicyFacts, "program">): string {
  return gates.map((gate) => `\`${program} gate ${gate}\``).join(" and ");
}

function gitSubcommand(act: Act): string | undefined {
  const { program, operands } = invocationOf(act);
  return program === "git" ? operands[0]?.text : undefined;
}

function mayEdit(act: Act, tree: string): boolean {
  const invocation = invocationOf(act);
  const subcommand = gitSubcommand(act) ?? "";
  const onlyBranches =
    /^(checkout|switch)$/.test(subcommand) && hasFlag(invocation, "-b", "-c") && invocation.operands.length === 1;
  if (EDITING_GIT.has(subcommand) && !onlyBranches) return true;
  if (subcommand === "rm" || (subcommand === "reset" && !hasFlag(invocation, "--soft"))) return true;
  if (isFormatter(invocation)) return true;
  return act.touches.some(({ access, path }) => {
    const inside = isLocated(path) ? below(tree, path) : "";
    return access === "write" && inside !== undefined && !/^\.(git|opc\/runs)\//.test(inside);
  });
}

function isFormatter(invocation: Invocation): boolean {
  const { program, operands } = invocation;
  if (hasFlag(invocation, "--fix", "--write")) return true;
  if (hasFlag(invocation, "--check", "--diff")) return false;
  if (/^(prettier|gofmt|goimports)$/.test(program)) return hasFlag(invocation, "-w");
  if (/^(black|isort|rustfmt)$/.test(program)) return true;
  return TASK_RUNNERS.has(program) && operands.some(({ text }) => /(^|:)(fmt|format|fix)$/.test(text));
}

function planOf(commit: Act, earlier: Act[], tree: string): CommitPlan {
  const plan: CommitPlan = { tracked: hasFlag(invocationOf(commit), "-a", "--all"), added: [], only: [] };
  for (const act of earlier.filter((before) => /^(add|stage)$/.test(gitSubcommand(before) ?? ""))) {
    const invocation = invocationOf(act);
    const paths = pathspecs(act, tree);
    if (hasFlag(invocation, "-n", "--dry-run", "-p", "--patch", "-N", "--intent-to-add")) continue;
    if (hasFlag(invocation, "-u", "--update"))
      plan.tracked ||= paths.length === 0 || paths.some((path) => /^(\.|:\/|\.\.(\/\.\.)*)$/.test(path));
    else plan.added.push(...(invocation.operands.length === 1 && hasFlag(invocation, "-A", "--all") ? [":/"] : paths));
  }
  plan[hasFlag(invocationOf(commit), "-i", "--include") ? "added" : "only"].push(...pathspecs(commit, tree));
  return plan;
}

function pathspecs(act: Act, tree: string): string[] {
  return invocationOf(act)
    .operands.slice(1)
    .flatMap(({ text }) => {
      if (text === ":/") return [text];
      const path = resolvePath(act.folder, text);
      return isLocated(path) ? [relativeTo(tree, path)] : [];
    });
}

function relativeTo(folder: string, path: string): string {
  const from = segmentsOf(folder);
  const to = segmentsOf(path);
  const firstDifferent = from.findIndex((name, index) => name !== to[index]);
  const shared = firstDifferent === -1 ? from.length : firstDifferent;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}
