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
  /** The claim on the work in a tree, when someone other than the caller holds it. */
  foreignClaim(tree: string): Promise<Claim | undefined>;
  /** Those of `gates` that have no evidence for the current files of a work tree. */
  withoutEvidence(tree: string, gates: string[]): Promise<string[]>;
  /** The paths at which a commit would hold something other than the files on disk. */
  uncheckedInCommit(tree: string, plan: CommitPlan): Promise<string[]>;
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
}
