import type { Finding } from "../../protocol/findings.ts";
import { debtFile, debtTitle, readDebt } from "../debt/store.ts";
import type { Scan } from "./scan.ts";

/** It asks the project, not a step's worktree, whose copy of the ledger may be behind. */
export const scan: Scan<{ all: boolean }> = async ({ all }, { root }) => {
  const { open, damaged } = readDebt(root);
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
