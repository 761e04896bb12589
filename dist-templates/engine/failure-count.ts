import type { CommandResult } from "#protocol/effects.ts";

/** "3 failed", "2 failing", "4 errors", "# fail 3", "Failures: 2", "failures=2". */
const STATED_FAILURES =
  /(?<![\w.:])(\d+) (?:tests? )?(?:failed|failing|fail|failures?|errors?|problems?)\b|^[#ℹ] fail (\d+)$|\b(?:failed|failures|errors)(?:: +|=)(\d+)/gim;
const FAILURE_LINE = /^[ \t]*(?:not ok\b|[✖✗×✕●✘] |--- FAIL:|FAIL(?:ED)?\b|\S+: error\b)/gm;

/** How much a failed command found wrong, by its own totals or else by its lines. It is only compared between rounds. */
export function failureCount({ stdout, stderr }: CommandResult): number {
  const output = `${stdout}\n${stderr}`.replace(/\p{Cc}\[[\d;]*m|\r/gu, "");
  const stated = [...output.matchAll(STATED_FAILURES)].map((found) => Number(found[1] ?? found[2] ?? found[3]));
  return stated.reduce((sum, count) => sum + count, 0) || (output.match(FAILURE_LINE)?.length ?? 0);
}
