import { posix } from "node:path";
import { isDecisionRecord } from "#system/project.ts";
import { ownFileTest } from "../git/own-files.ts";
import { findRepository, type Repository } from "../git/repository.ts";
import { type Bytes, fromBytes, git, records, toBytes } from "../git/run.ts";
import { snapshotOf } from "../git/snapshot.ts";
import { openWorkspace } from "../git/store.ts";
import { isMasked, whyLeftOut } from "../git/stray-files.ts";
import { fromProject, readBeside, STATUS_OPTIONS } from "./beside.ts";
import { allEvidence } from "./index.ts";

/** What is staged before the commit is made, besides what is staged now. */
interface Staging {
  /** Every tracked file: `git commit -a`, `git add -u`. */
  tracked?: boolean;
  /** What `git add` is given, as pathspecs from the project root. `git add -A` is `[":/"]`. */
  added?: string[];
  /** `git commit PATH...`, which commits those paths alone, as pathspecs from the project root. */
  only?: string[];
  /** In one of git's own hooks, its `GIT_INDEX_FILE`, which holds exactly what is being committed. */
  index?: string;
  /** Untracked files stay out on purpose. */
  leavesUntracked?: boolean;
  /** The gates whose evidence must cover what the commit holds beside the project. */
  gates?: string[];
}

/** A path that `git status` lists, and what the commit would hold there. */
interface Outcome {
  name: Bytes;
  isUntracked: boolean;
  holds: "what is on disk" | "an older staged version" | "no change";
}

/**
 * Evidence is for the files on disk. This gives the paths where a commit would hold something else: an older staged
 * version, an edit that is not staged, or a new file that is left out. Debt counts too, as it must travel with the work.
 * Paths that start with `../` are beside the project.
 */
export async function uncheckedInCommit(root: string, staging: Staging = {}): Promise<string[]> {
  const repository = await findRepository(root);
  if (!repository) return [];
  const prefix = toBytes(repository.prefix);
  // A name that ends in a slash is another repository, which this one does not commit.
  const outcomes = (await outcomesOf(root, repository, staging)).filter(({ name }) => !name.endsWith("/"));
  const isOwn = ownFileTest(root);
  const inside = outcomes.flatMap(({ name: fromTop, isUntracked, holds }) => {
    if (!fromTop.startsWith(prefix) || holds === "what is on disk") return [];
    const name = fromTop.slice(prefix.length);
    if (isUntracked && staging.leavesUntracked && !isDecisionRecord(name)) return [];
    const isStray = isUntracked ? whyLeftOut(root, name) !== undefined : isMasked(root, name);
    return isStray || (isOwn(name) && !isDecisionRecord(name)) ? [] : [fromBytes(name)];
  });
  const beside = outcomes.filter(({ name, holds }) => !name.startsWith(prefix) && holds !== "no change");
  const unjudged = beside.length === 0 ? [] : await unjudgedBeside(root, beside, staging.gates ?? []);
  return [...new Set([...inside, ...unjudged.map(({ name }) => fromProject(repository, name))])];
}

async function outcomesOf(root: string, { prefix }: Repository, staging: Staging): Promise<Outcome[]> {
  const { tracked = false, added = [], only = [], index } = staging;
  const options = { cwd: root, env: index === undefined ? undefined : { GIT_INDEX_FILE: index } };
  const status = async (pathspecs: string[]): Promise<Set<string>> => {
    const inRepository = pathspecs.filter((path) => !/^\.\.(\/|$)/.test(posix.normalize(prefix + path)));
    if (inRepository.length === 0) return new Set();
    return new Set(records(await git(options, ["status", ...STATUS_OPTIONS, "--", ...inRepository])));
  };
  const [all, willBeAdded, named] = await Promise.all([status([":/"]), status(added), status(only)]);

  return [...all].map((entry): Outcome => {
    const isUntracked = entry.startsWith("??");
    const isKnown = !isUntracked || willBeAdded.has(entry);
    const file = { name: entry.slice("XY ".length), isUntracked };
    if (only.length > 0) return { ...file, holds: isKnown && named.has(entry) ? "what is on disk" : "no change" };
    const isStagedAsOnDisk = entry[1] === " ";
    if (isStagedAsOnDisk || willBeAdded.has(entry) || (tracked && isKnown))
      return { ...file, holds: "what is on disk" };
    return { ...file, holds: isUntracked || entry[0] === " " ? "no change" : "an older staged version" };
  });
}

async function unjudgedBeside(root: string, committed: Outcome[], gates: string[]): Promise<Outcome[]> {
  const workspace = await openWorkspace(root);
  const [snapshot, now] = await Promise.all([snapshotOf(workspace), readBeside(workspace)]);
  const evidence = allEvidence(root, snapshot).filter(({ gate }) => gates.includes(gate));
  return committed.filter(
    ({ name, holds }) =>
      holds !== "what is on disk" || evidence.some(({ beside }) => beside?.files[name] !== now?.files[name]),
  );
}
