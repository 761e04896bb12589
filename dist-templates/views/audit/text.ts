import { AMOUNTS } from "#runtime/runs/limits.ts";
import { count, duration } from "#system/amounts.ts";
import { table } from "#system/columns.ts";
import { oneLine } from "#system/terminal.ts";
import { section, someOf } from "../terminal/parts.ts";
import type { AuditResult } from "./index.ts";
import type { FindingCounts, RunCounts } from "./tally.ts";

const MOST_ROWS = 12;

type Columns<Row> = Record<string, (row: Row) => string | number>;

const share = (part: number, whole: number): string => (whole === 0 ? "-" : `${Math.round((100 * part) / whole)}%`);
const money = (cost: number): string => (cost === 0 ? "-" : AMOUNTS.cost(cost));

const RUN_COLUMNS: Columns<RunCounts> = {
  Runs: ({ runs }) => runs,
  Done: ({ done, runs }) => share(done, runs),
  Stalls: ({ stalls }) => stalls,
  Skips: ({ skips }) => skips,
  Calls: ({ agents }) => agents,
  Time: ({ timeMs, runs }) => (runs === 0 ? "-" : duration(timeMs)),
  Cost: ({ cost }) => money(cost),
};

const FINDING_COLUMNS: Columns<FindingCounts & { judgings: number }> = {
  Judged: ({ judgings }) => judgings,
  Critical: ({ critical }) => critical,
  Warnings: ({ warning }) => warning,
  Suggestions: ({ suggestion }) => suggestion,
};

/** Names to the left and figures to the right, under one line of headings. */
function tallySection<Row extends { name: string }>(
  title: string,
  first: string,
  rows: Row[],
  columns: Columns<Row>,
): string[] {
  if (rows.length === 0) return [];
  const cells = (row: Row): string[] => [
    oneLine(row.name, 60),
    ...Object.values(columns).map((cell) => `${cell(row)}`),
  ];
  const head = [first, ...Object.keys(columns)];
  const lines = table([head, ...rows.slice(0, MOST_ROWS).map(cells)], { numbers: true });
  return section(title, [...lines, ...someOf(rows, MOST_ROWS, () => [])]);
}

function headline({ total }: AuditResult, since: string | undefined, program: string): string {
  const period = since ? ` since ${since}` : "";
  if (total.runs === 0) {
    return `There are no runs to audit${period}. Runs that \`${program} run\` or a chat starts will be counted here.`;
  }
  const endings = (["done", "failed", "stopped", "unfinished"] as const).filter((ending) => total[ending] > 0);
  return `${count(total.runs, "run")}${period}: ${endings.map((ending) => `${total[ending]} ${ending}`).join(", ")}.`;
}

export function auditText(audit: AuditResult, since: string | undefined, program: string): string {
  const { total, leftOut } = audit;
  const skips = someOf(audit.skips.toReversed(), MOST_ROWS, ({ run, address, security, by = "somebody", reason }) =>
    oneLine(`${run} ${address}${security ? " (security)" : ""}, by ${by}: ${reason ?? "no reason given"}`, 200),
  );
  const notes = [
    total.unpriced > 0 && `The cost leaves out ${count(total.unpriced, "agent call")} that came without one.`,
    leftOut > 0 && `Not counted: ${count(leftOut, "run")} that a scenario answered. Add --scripted to count such runs.`,
  ].filter((note) => note !== false);
  return [
    headline(audit, since, program),
    ...tallySection("By week", "Week of", audit.weeks.toReversed(), {
      ...RUN_COLUMNS,
      Denials: ({ denials }) => denials,
    }),
    ...tallySection("By flow", "Flow", audit.flows, RUN_COLUMNS),
    ...tallySection("Rounds per gate", "Gate", audit.gates, {
      Visits: ({ visits }) => visits,
      "Passed first time": ({ passedFirst, visits }) => share(passedFirst, visits),
      Passed: ({ passed, visits }) => share(passed, visits),
      "Mean rounds": ({ rounds, visits }) => (rounds / visits).toFixed(1),
      Most: ({ mostRounds }) => mostRounds,
    }),
    ...tallySection("What checks find", "Check", audit.checks, FINDING_COLUMNS),
    ...tallySection("What roles find and cost", "Role", audit.roles, {
      ...FINDING_COLUMNS,
      Calls: ({ agents }) => agents,
      Cost: ({ cost }) => money(cost),
    }),
    ...tallySection("Stalls", "Step", audit.stalls, { Stalls: ({ stalls }) => stalls }),
    ...section("Skips", skips),
    ...tallySection("Denials", "Rule", audit.denials, { Denied: ({ denied }) => denied, Asked: ({ asked }) => asked }),
    ...section(
      "Could not be read, and not counted",
      someOf(audit.unreadable, MOST_ROWS, ({ run, error }) =>
        oneLine(error.message.includes(run) ? error.message : `Run ${run}: ${error.message}`, 400),
      ),
    ),
    ...(notes.length > 0 ? ["", ...notes] : []),
  ].join("\n");
}
