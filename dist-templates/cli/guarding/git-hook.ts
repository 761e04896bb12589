/** Judges a commit or a push that git is about to make, whoever makes it. */
import { resolve } from "node:path";
import { requiredDigests } from "#hooks/installed.ts";
import type { PolicyFacts } from "#policy/facts.ts";
import { judge, type Ruling, sentenceOf } from "#policy/judge.ts";
import { shellCall } from "#policy/tools.ts";
import { bindsGit } from "#protocol/rule.ts";
import type { Builds } from "#runtime/builds.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { requireRoot } from "#system/project.ts";
import { plain, shellWord } from "#system/terminal.ts";
import { coversCommit } from "#workspace/evidence/beside.ts";
import { uncheckedInCommit } from "#workspace/evidence/commit.ts";
import { findEvidence } from "#workspace/evidence/index.ts";
import { snapshotOfCommit } from "#workspace/git/base.ts";
import { compare } from "#workspace/git/diff.ts";
import { findCommit, findRepository } from "#workspace/git/repository.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import { openWorkspace, type Workspace } from "#workspace/git/store.ts";
import type { Reply } from "../program.ts";
import { strongestOf, surroundings } from "./rulings.ts";

/** One thing that git is about to do, as the line that would do it. */
interface GitOperation {
  words: string[];
  /** What git knows better than the files on disk show. */
  facts: Partial<PolicyFacts>;
  /** Added to a refusal for want of evidence. */
  note?: string;
}

export async function gitHook(builds: Builds, hook: "pre-commit" | "pre-push", remote = "origin"): Promise<Reply> {
  const root = requireRoot();
  const manifest = await builds.manifest(root);
  const rules = manifest.rules.filter(bindsGit);
  const { dirs, facts } = surroundings(builds, root, manifest);
  const plan = hook === "pre-commit" ? () => commit(root) : () => pushes(root, remote, requiredDigests(manifest));

  const rulings: Ruling[] = [];
  for (const operation of rules.length > 0 ? await plan() : []) {
    const call = shellCall(operation.words.map(shellWord).join(" "));
    for (const ruling of await judge(call, rules, dirs, { ...facts, ...operation.facts })) {
      rulings.push(
        ruling.rule.require && operation.note ? { ...ruling, reason: `${ruling.reason} ${operation.note}` } : ruling,
      );
    }
  }
  const refusals = rulings.filter(({ action }) => action !== "warn");
  return {
    value: strongestOf([...refusals, ...rulings]),
    text: plain([...new Set(rulings.map(sentenceOf))].join("\n")),
    exit: refusals.length > 0 ? EXIT.failed : EXIT.ok,
  };
}

/** git names the index that it commits from, which `git commit -a` makes for the occasion. */
async function commit(root: string): Promise<GitOperation[]> {
  const named = process.env.GIT_INDEX_FILE;
  const index = named && resolve((await findRepository(root))?.top ?? root, named);
  return [
    {
      words: ["git", "commit"],
      facts: {
        uncheckedInCommit: (_, { gates }) =>
          uncheckedInCommit(root, { index, gates, leavesUntracked: leavesUntracked() }),
      },
    },
  ];
}

/** What is pushed is a commit, so the evidence must be for its files, whatever is on disk. */
async function pushes(root: string, remote: string, digests: Record<string, string>): Promise<GitOperation[]> {
  if (process.stdin.isTTY) {
    throw new OpcError(
      "usage",
      "A pre-push hook must pass on its standard input, where git lists the refs.",
      EXIT.usage,
    );
  }
  const updates = readText(0).split(/\r?\n/).filter(Boolean).map(readUpdate);
  const workspace = await openWorkspace(root);
  const onDisk = await snapshotOf(workspace);
  const revertedTo = await revertTarget(workspace);
  const operations: GitOperation[] = [];
  for (const { local, object, ref } of updates) {
    const snapshot = /^0+$/.test(object) ? undefined : await snapshotOfCommit(workspace, object);
    const lacking = async (gates: string[]): Promise<string[]> => {
      if (snapshot === undefined || snapshot === revertedTo) return [];
      const onlyLacksFiles =
        leavesUntracked() && (await compare(workspace, snapshot, onDisk)).every(({ status }) => status === "added");
      const missing: string[] = [];
      for (const name of gates) {
        const gate = { name, digest: digests[name] ?? "" };
        const evidence = findEvidence(root, gate, snapshot) ?? (onlyLacksFiles && findEvidence(root, gate, onDisk));
        if (!evidence || !(await coversCommit(workspace.repository, evidence.beside, object))) missing.push(name);
      }
      return missing;
    };
    operations.push({
      words: ["git", "push", ...(snapshot ? [] : ["--delete"]), remote, shortName(ref)],
      facts: { withoutEvidence: (_, gates) => lacking(gates) },
      note:
        snapshot === onDisk
          ? undefined
          : `It must pass on what is pushed, and the files here differ from ${shortName(local)}: first check that out, with nothing uncommitted.`,
    });
  }
  return operations;
}

/** The local side is as it was typed, and may hold spaces, as in `HEAD@{1 hour ago}`. */
function readUpdate(line: string): { local: string; object: string; ref: string } {
  const [, local, object, ref] = /^(.+) ([\da-f]{40,}) (\S+) [\da-f]{40,}$/.exec(line) ?? [];
  if (local && object && ref) return { local, object, ref };
  const message = "The pre-push hook's standard input is not git's list of refs. Pass it on unchanged.";
  throw new OpcError("usage", message, EXIT.usage);
}

/** A flow that undoes a bad release names the commit that it goes back to. Those files need no evidence. */
async function revertTarget(workspace: Workspace): Promise<string | undefined> {
  const name = process.env.OPC_REVERT_TO;
  const commit = name && (await findCommit(workspace.repository, name));
  return commit ? snapshotOfCommit(workspace, commit) : undefined;
}

/** A flow that commits has chosen its files, and the user's other untracked ones stay out. */
function leavesUntracked(): boolean {
  return process.env.OPC_LEAVE_UNTRACKED === "1";
}

function shortName(ref: string): string {
  return ref.replace(/^refs\/(heads|tags)\//, "");
}
