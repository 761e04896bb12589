import type { PackageSettings } from "#protocol/rule.ts";
import type { Install } from "./installs.ts";

/** What the matcher cannot read from a call. It asks only when a rule that needs the answer has matched. */
export interface PolicyFacts {
  /** How to start opc, for messages that name a command. */
  program: string;
  /** A file's text; empty when there is none. */
  currentText(path: string): string;
  /** The flows that runs are in, and the steps that they are at, as `FLOW` and `FLOW/STEP`. */
  during(): string[];
  /** Whether a supervising agent may still retry this run, or the one that a command in `tree` would pick. */
  mayRetry(run: string | undefined, tree: string): boolean;
  hasPausedRun(): boolean;
  /** Whether one of these rules has applied in this chat within the last `withinMs`. */
  appliedLately(rules: string[], withinMs: number): boolean;
  repository: RepositoryFacts;
  /** What is wrong with the packages that a command would install. Throws when they cannot be looked up. */
  vetPackages(install: Install, settings: PackageSettings): Promise<string[]>;
  /** The claim on the work in a tree, when someone other than the caller holds it. */
  foreignClaim(tree: string): Promise<Claim | undefined>;
  /** Those of `gates` that have no evidence for the current files of a work tree. */
  withoutEvidence(tree: string, gates: string[]): Promise<string[]>;
  /** The paths at which a commit would hold something other than the files on disk. */
  uncheckedInCommit(tree: string, plan: CommitPlan): Promise<string[]>;
}

/** Questions to the repository that holds `folder`. Where a question fails in it, the answer is the more careful one. */
export interface RepositoryFacts {
  /** Nothing when HEAD is detached. */
  branch(folder: string): string | undefined;
  /** Whether `git checkout` would take a name for a commit or a branch, a remote's included. */
  isRevision(folder: string, name: string): boolean;
  tracksAny(folder: string, pathspecs: string[]): boolean;
  /** Whether these branches have a commit that no other branch or tag has, here or on a remote. */
  holdOnlyCopy(folder: string, branches: string[]): boolean;
}

export interface Claim {
  subject: string;
  holder: string;
  /** False when the caller's identity is too unsteady to block on. The rule then only warns. */
  certain: boolean;
}

/** What a line stages for its commit, besides what is staged already. Paths are from the root of the tree. */
export interface CommitPlan {
  tracked: boolean;
  added: string[];
  only: string[];
  /** The gates that the rule requires. */
  gates?: string[];
}
