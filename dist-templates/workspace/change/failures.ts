/** Compares the output of two runs of one command that both failed. */
import { stripVTControlCharacters } from "node:util";
import { digest } from "#system/digest.ts";

/** How the common test runners name a test that failed. */
const FAILED_TEST =
  /^(not ok\b|[✖✗×✕●✘] |--- FAIL:|FAIL\b|FAILED |ERROR[: ]|\(fail\) |\d+\) |rspec \S)|\.\.\. (FAILED|FAIL|ERROR)$| FAILED$|\[FAIL\]$/;
/** How compilers and linters report an error in a file. */
const ERROR_IN_FILE = /^\S+\.\w+[:(]\d+|^\d+:\d+\s+error\b|^error(\[\w+\])?: /;
const SUMMARY =
  /^(✖ failing tests|✖ \d+ problem|FAIL$|FAILED \(|● Console|test result:|BUILD FAILED|error: (['"]|could not compile))/;
const DURATION = /[([]?\b\d+(\.\d+)? ?(ms|s|sec|seconds)\b[)\]]?|duration_ms:? [\d.]+/g;
/** Lines that say why something failed, and those among them that say that something was not there. */
const CAUSE = /error|exception|assert|expect|panic|refused|denied/i;
const MISSING =
  /\b(cannot|can't|could not|unable to|failed to) (find|load|open|resolve|import)|not found|no such|no module|ENOENT/i;
const MAX_LINE_LENGTH = 200;

/**
 * The lines that name what failed, each by a key that leaves out what differs from run to run. Output with no such
 * line is one failure, with no name. `folders` are where the command ran.
 */
export function failuresIn(output: string, folders: string[]): Map<string, string> {
  const lines = linesOf(output, folders);
  const listed = (pattern: RegExp): string[] => lines.filter((line) => pattern.test(line) && !SUMMARY.test(line));
  const tests = listed(FAILED_TEST);
  const named = tests.length > 0 ? tests : listed(ERROR_IN_FILE);
  if (named.length === 0) return new Map([[lines.join("\n"), ""]]);
  return new Map(named.map((line) => [withoutPositions(line), line]));
}

function linesOf(output: string, folders: string[]): string[] {
  const text = folders.reduce((rest, folder) => rest.replaceAll(`${folder}/`, "").replaceAll(folder, "."), output);
  return stripVTControlCharacters(text)
    .split("\n")
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replace(DURATION, "").trim());
}

/** Hashes of the lines that tell how a command failed. */
export interface Symptoms {
  failures: string[];
  causes: string[];
  missing: string[];
}

export function symptomsOf(output: string, folder: string): Symptoms {
  const lines = linesOf(output, [folder]).filter((line) => !FAILED_TEST.test(line));
  const hashed = (pattern: RegExp): string[] => [
    ...new Set(lines.filter((line) => pattern.test(line)).map((line) => digest(withoutPositions(line)))),
  ];
  const failures = [...failuresIn(output, [folder]).keys()].map((key) => digest(key));
  return { failures, causes: hashed(CAUSE), missing: hashed(MISSING) };
}

export type TrialSymptoms = Symptoms & { isComplete: boolean };

/**
 * Whether what failed in a copy of the earlier files failed because of those files, and not because it was a copy.
 * `tryCurrent` runs the command in a copy of the files as they are now, which should fail as they `really` do.
 */
export async function isCredible(
  earlier: TrialSymptoms,
  really: Symptoms,
  tryCurrent: () => Promise<Symptoms>,
): Promise<boolean> {
  const seen = new Set([...really.failures, ...really.causes, ...really.missing]);
  const areSeen = (...lists: string[][]): boolean => lists.flat().every((hash) => seen.has(hash));
  if (!areSeen(earlier.missing)) return false;
  // A test that gives no reason may have failed for want of what the copy lacks.
  if (!earlier.isComplete && earlier.causes.length + earlier.missing.length === 0) return false;
  if (areSeen(earlier.failures, earlier.causes)) return true;
  const current = await tryCurrent();
  return areSeen(current.failures, current.causes, current.missing);
}

/** A test's number and an error's line change when something is added above them. */
function withoutPositions(line: string): string {
  return line.replace(/^(not ok )?\d+(:\d+)?\)?/, "").replace(/(?<=\.\w+)[:(]\d+([:,]\d+)?\)?/g, "");
}
