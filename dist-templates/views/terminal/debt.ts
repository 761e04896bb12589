import { count } from "#system/amounts.ts";
import { oneLine } from "#system/terminal.ts";
import { type DebtLedger, debtTitle } from "#workspace/debt.ts";
import { section, wrap } from "./parts.ts";

const LISTED = 3;

/** The project's open debt, in short. */
export function debtSection({ open, damaged }: DebtLedger, program: string): string[] {
  if (open.length + damaged.length === 0) return [];
  const latest = open
    .slice(-LISTED)
    .map((debt) => `${debtTitle(debt)}${debt.security ? " (security)" : ""}: ${debt.accepted.reason}`);
  const lines = [
    ...(open.length > LISTED ? [`${count(open.length - LISTED, "earlier entry", "earlier entries")}, and:`] : []),
    ...latest,
    ...(damaged.length > 0 ? [`${count(damaged.length, "entry", "entries")} that cannot be read`] : []),
  ].map((line) => oneLine(line, 300));
  return section("Open debt in this project", [...wrap(lines, 2), `List it with: ${program} debt`]);
}
