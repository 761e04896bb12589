import { globMatcher } from "#protocol/globs.ts";
import { currentBranch, findRepository } from "#workspace/git/repository.ts";
import type { Scan } from "./scan.ts";

/** It asks the project, not a worktree: that is where the work will end up. */
export const scan: Scan<{ protected: string[] }> = async (options, { root }) => {
  const repository = await findRepository(root);
  const branch = repository && (await currentBranch(repository));
  if (!branch || !globMatcher(options.protected)(branch)) return [];
  return [
    {
      severity: "critical",
      problem: `The project is on the protected branch "${branch}".`,
      why: "Work done here reaches other people without a review.",
      fix: "Move to a branch of its own: git switch -c NAME",
    },
  ];
};
