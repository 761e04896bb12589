/** Many test runners exit with 0 when they found nothing to run, or skipped all that they found. */
import type { CommandResult } from "#protocol/effects.ts";

/** In order: Node, Jest and Vitest, Mocha, pytest and unittest, Go, Cargo, Maven, Gradle, RSpec and Minitest. */
const NONE_RAN =
  /^[#ℹ] pass 0$|^No test(?:s| files) found|^ *Tests:? +(?:no tests|\d+ (?:skipped|todo)\b)|^ *0 passing|^=* ?(?:no tests ran|\d+ (?:skipped|deselected)\b.*) in \d|^Ran 0 tests|\[no test(?: files|s to run)\]$|^test result: ok\. 0 passed|Tests run: 0,|No tests to run\.|Tests are skipped\.|:test (?:NO-SOURCE|SKIPPED)$|^0 (?:examples|runs),/m;
/** One command may run several suites, of which some are empty. */
const SOME_RAN =
  /^[#ℹ] pass [1-9]|\b[1-9]\d* (?:passed|passing|pass|examples?|runs?|specs?)\b|^Ran [1-9]|^ok\s(?!.*\[no tests to run\]|\d)|Tests run: [1-9]|:\w*[tT]est(?: UP-TO-DATE| FROM-CACHE)?$/m;
/** Whoever wrote one of these into the check itself expects that no test runs. */
const EXPECTS_NONE = /pass-?with-?no-?tests|skipTests|maven\.test\.skip/i;
/** Only the end of a long output is kept, which may lack the suites that ran. */
const WHOLE_OUTPUT = 60_000;
const COLOURS = /\p{Cc}\[[\d;]*m|\r/gu;

export function ranNoTest(command: string, { stdout, stderr }: CommandResult): boolean {
  if (stdout.length > WHOLE_OUTPUT || stderr.length > WHOLE_OUTPUT || EXPECTS_NONE.test(command)) return false;
  const output = `${stdout}\n${stderr}`.replace(COLOURS, "");
  return NONE_RAN.test(output) && !SOME_RAN.test(output);
}

/** So do madge and jscpd, when they are pointed at no code. */
export function readNoFile({ stdout, stderr }: CommandResult): boolean {
  return /^Processed 0 files \(|jscpd analyzed no files/m.test(`${stdout}\n${stderr}`.replace(COLOURS, ""));
}
