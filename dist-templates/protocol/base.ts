/** What a run records so that it can tell its own change from other people's. These shapes are stored in journals. */

/** Where the repository's HEAD stood at some moment. */
export interface HeadState {
  /** Absent before the first commit. */
  commit?: string;
  /** Absent when HEAD is detached. */
  branch?: string;
  /** The other side of a merge that is in progress. */
  merging?: string;
  /** The moment, in whole seconds as git counts them. */
  time: number;
  /** The newest entry of HEAD's reflog, which tells the entries of that same second apart. */
  reflog?: string;
}

/** How a run's base was chosen. */
export interface RunStart {
  /** The files when it began, where its branch left the trunk, or `--base`. */
  from: "files" | "trunk" | "ref";
  head?: HeadState;
  /** For `trunk` and `ref`: the commit that the base was made from. */
  commit?: string;
  /** The snapshot of the files when it began, if the base differs because an unfinished run left edits. */
  files?: string;
}
