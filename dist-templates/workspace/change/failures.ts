/** Compares the output of two runs of one command that both failed. */
import { stripVTControlCharacters } from "node:util";

/** How the common test runners name a test that failed. */
const FAILED_TEST =
  /^(not ok\b|[✖✗×✕●✘] |--- FAIL:|FAIL\b|FAILED |ERROR[: ]|\(fail\) |\d+\) |rspec \S)|\.\.\. (FAILED|FAIL|ERROR)$| FAILED$|\[FAIL\]$/;
/** How compilers and linters report an error in a file. */
const ERROR_IN_FILE = /^\S+\.\w+[:(]\d+|^\d+:\d+\s+error\b|^error(\[\w+\])?: /;
const SUMMARY =
  /^(✖ failing tests|✖ \d+ problem|FAIL$|FAILED \(|● Console|test result:|BUILD FAILED|error: (['"]|could not compile))/;
const DURATION = /[([]?\b\d+(\.\d+)? ?(ms|s|sec|seconds)\b[)\]]?|duration_ms:? [\d.]+/g;
const MAX_LINE_LENGTH = 200;

/**
 * The lines that name what failed, each by a key that leaves out what differs from run to run. Output with no such
 * line is one failure, with no name. `folders` are where the command ran.
 */
export function failuresIn(output: string, folders: string[]): Map<string, string> {
  const text = folders.reduce((rest, folder) => rest.replaceAll(`${folder}/`, "").replaceAll(folder, "."), output);
  const lines = stripVTControlCharacters(text)
    .split("\n")
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replace(DURATION, "").trim());
  const listed = (pattern: RegExp): string[] => lines.filter((line) => pattern.test(line) && !SUMMARY.test(line));
  const tests = listed(FAILED_TEST);
  const named = tests.length > 0 ? tests : listed(ERROR_IN_FILE);
  if (named.length === 0) return new Map([[lines.join("\n"), ""]]);
  return new Map(named.map((line) => [withoutPositions(line), line]));
}

/** A test's number and an error's line change when something is added above them. */
function withoutPositions(line: string): string {
  return line.replace(/^(not ok )?\d+(:\d+)?\)?/, "").replace(/(?<=\.\w+)[:(]\d+([:,]\d+)?\)?/g, "");
}
