import type { Finding } from "#protocol/findings.ts";
import { runOfWorktree } from "#workspace/copy-folders.ts";
import { debtFile, debtOnlyIn, debtTitle, readDebt } from "#workspace/debt.ts";
import type { Scan } from "./scan.ts";

/** It asks the project, not a step's worktree, whose copy of the ledger may be behind. */
export const scan: Scan<{ all: boolean }> = async ({ all }, { root }) => {
  const { open, damaged } = readDebt(root);
  // A run's own worktree began from HEAD, without the entries that are not committed yet.
  const project = runOfWorktree(root)?.root;
  if (project) open.push(...debtOnlyIn(project, root));
  const unread = damaged.map(
    ({ file, message }): Finding => ({
      severity: "critical",
      problem: message,
      location: file,
      why: "An entry that cannot be read may be open security debt.",
    }),
  );
  const owed = open
    .filter(({ security }) => all || security)
    .map(
      (debt): Finding => ({
        severity: "critical",
        problem: `${debt.security ? "Security debt" : "Debt"} ${debt.id} is open: ${debtTitle(debt)} by ${debt.accepted.by}.`,
        location: debtFile(debt.id),
        why: debt.accepted.reason,
        fix: `${debt.until} Then a person runs: opc debt close ${debt.id} --reason TEXT`,
      }),
    );
  return [...unread, ...owed];
};
