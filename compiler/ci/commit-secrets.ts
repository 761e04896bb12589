/** A credential that one commit adds and a later one removes is in no diff of the branch, but stays in its history. */
import type { AcceptedFinding, Finding, RunFinding } from "#protocol/findings.ts";
import { withIds } from "#scans/finding-ids.ts";
import { scan } from "#scans/secrets.ts";
import { acceptedIds, sortOutAccepted } from "#workspace/accepted.ts";
import { snapshotOfCommit } from "#workspace/git/base.ts";
import { findCommit, type Repository } from "#workspace/git/repository.ts";
import { git } from "#workspace/git/run.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import type { Value } from "../resolve/model.ts";
import { allChecks } from "../resolve/walk.ts";
import type { RuleSet } from "./rule-sets.ts";

const FIX = "Have it revoked if it is real, and take it out of the branch's history with `git rebase`.";

/** The credentials that the commits from `base` to HEAD add, oldest first. */
export async function secretsInCommits(
  root: string,
  repository: Repository,
  base: string,
  rules: RuleSet,
): Promise<{ commits: number; findings: RunFinding[]; accepted: AcceptedFinding[] }> {
  const workspace = await openWorkspace(root);
  const snapshots = new Map<string | undefined, string>();
  const snapshotOf = async (commit: string | undefined): Promise<string> => {
    const snapshot = snapshots.get(commit) ?? (await snapshotOfCommit(workspace, commit));
    snapshots.set(commit, snapshot);
    return snapshot;
  };
  const options = { ignore: ignoredGlobs(rules) };
  const addedSince = async (parent: string | undefined, commit: string): Promise<Finding[]> => {
    // The gates have already told of the files that cannot be read.
    const change = { workspace, from: await snapshotOf(parent), to: await snapshotOf(commit), notice: () => {} };
    const { signal } = new AbortController();
    return scan(options, {
      root,
      folder: root,
      artifacts: root,
      signal,
      change: async () => change,
    });
  };

  const place = { cwd: repository.top };
  const head = (await findCommit(repository, "HEAD")) ?? base;
  const listing = await git(place, ["rev-list", "--reverse", "--parents", head, `^${base}`, "--"]);
  const lines = listing.split("\n").filter(Boolean);
  const findings: (RunFinding & { id: string })[] = [];
  for (const line of lines) {
    const [commit = "", firstParent, ...otherParents] = line.split(" ");
    const isMerge = otherParents.length > 0;
    if (isMerge && (await git(place, ["diff-tree", "-c", "-r", "--no-commit-id", "--raw", commit])) === "") continue;
    let added = await addedSince(firstParent, commit);
    // A merge adds only what none of its parents had.
    for (const parent of added.length > 0 ? otherParents : []) {
      const locations = new Set((await addedSince(parent, commit)).map(({ location }) => location));
      added = added.filter(({ location }) => locations.has(location));
    }
    const why = `Commit ${commit.slice(0, 10)} holds it, and anyone who can read the history can use it.`;
    const blocking = withIds("secrets", added).filter(({ severity }) => severity === "critical");
    findings.push(...blocking.map((finding) => ({ ...finding, address: "commits", why, fix: FIX })));
  }
  const { open, accepted } = sortOutAccepted(root, findings, new Set(acceptedIds(root)));
  return { commits: lines.length, findings: open, accepted };
}

/** What the gates' own `secrets` scans are told to ignore. */
function ignoredGlobs({ project, gates }: RuleSet): string[] {
  const constantsOf = (value: Value): unknown[] => {
    if (value.kind === "constant") return [value.value].flat();
    if (value.kind === "list") return value.items.flatMap(constantsOf);
    const name = value.kind === "expression" ? /^\s*vars\.(\w+)\s*$/.exec(value.expression.source)?.[1] : undefined;
    return name === undefined ? [] : [project.settings.vars[name]].flat();
  };
  return gates
    .flatMap((name) => allChecks(project, project.gates.get(name)?.checks ?? []))
    .flatMap((check) => (check.kind === "scan" && check.scan.value === "secrets" ? check.with : []))
    .flatMap(({ key, value }) => (key.value === "ignore" ? constantsOf(value) : []))
    .filter((glob) => typeof glob === "string");
}
