import type { Severity } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import type { ScanFinding } from "./finding-ids.ts";
import { changedText } from "./reading/changed-text.ts";
import { type Change, type Ignoring, type Scan, safeQuote, withFixes } from "./scan.ts";
import { type ChangedFile, compareTests, type Weakening } from "./tests/compare.ts";
import type { Outcome } from "./tests/losses.ts";
import type { Assertion } from "./tests/model.ts";
import { kindOfPath } from "./tests/paths.ts";

export const scan: Scan<Ignoring> = ({ ignore }, context) => {
  const ignored = globMatcher(ignore);
  return withFixes(context, async (change: Change, byFixer) => {
    const files = await changedText(change, (path) => kindOfPath(path) !== undefined && !ignored(path));
    return weakenedTests(files, byFixer, change.notice);
  });
};

export async function weakenedTests(
  files: ChangedFile[],
  byFixer: boolean,
  notice: (text: string) => void,
): Promise<ScanFinding[]> {
  // One edit to a helper or to the body of a table is one finding, however many tests and rows run it.
  const findings = new Map<string, ScanFinding>();
  for (const weakening of await compareTests(files, notice)) {
    const finding = findingOf(weakening, byFixer);
    const key = weakening.kind === "assertion" ? editOf(weakening) : `${finding.location}\0${finding.problem}`;
    if (!findings.has(key)) findings.set(key, finding);
  }
  return [...findings.values()];
}

type OfAssertion = Extract<Weakening, { kind: "assertion" }>;

/** An assertion in a helper is named by its call, if it is the call that changed. */
function sourceOf({ source, call }: Assertion, otherSide: { source?: string; body?: string }): string {
  const isCallEdited =
    otherSide.body === undefined ? otherSide.source === source : !otherSide.body.includes(call ?? "");
  return call !== undefined && isCallEdited ? call : source;
}

function editOf({ loss: { outcome, was, now }, test }: OfAssertion): string {
  return [outcome, test.file, was.line, sourceOf(was, now?.assertion ?? test)].join("\0");
}

const WHAT_HAPPENED: Record<Outcome, (was: string, now: string) => string> = {
  lost: (was) => `lost the assertion ${was}`,
  looser: (was, now) => `has a looser assertion: ${was} became ${now}`,
  tautology: (was, now) => `has an assertion that cannot fail: ${was} became ${now}`,
  unreachable: (_, now) => `never reaches the assertion ${now}`,
  swallowed: (_, now) => `now catches the failure of ${now}`,
  conditional: (_, now) => `can now pass without running the assertion ${now}`,
  changed: (was, now) => (was === now ? `has other values for ${now}` : `expects something else: ${was} became ${now}`),
};

function findingOf(weakening: Weakening, byFixer: boolean): ScanFinding {
  if (weakening.kind === "marked") {
    const { mark, path, takesAway, name } = weakening;
    return {
      fingerprint: [name, mark.condition].join("\0"),
      severity: takesAway ? "critical" : "suggestion",
      problem: `\`${mark.text}\` was added, which keeps tests from running or from failing.`,
      location: `${path}:${mark.line}`,
      why: "The tests can now pass without checking what they did.",
      fix: "Remove the mark, and make the tests pass.",
    };
  }
  const { name, file, line } = weakening.test;
  if (weakening.kind !== "assertion") {
    const isDeleted = weakening.kind === "deleted";
    return {
      severity: isDeleted ? "critical" : "warning",
      problem: `The test ${safeQuote(name)} was ${isDeleted ? "deleted" : "moved to where the test runner may not look"}.`,
      location: `${file}:${line}`,
      why: "What it checked can now break unnoticed.",
      fix: "Put it back and make it pass. If what it tested is meant to go, say so, and a person can accept that.",
    };
  }

  const { outcome, was, now } = weakening.loss;
  const helper = name === "" ? "The code around the tests" : `The helper ${safeQuote(name)}`;
  const owner = weakening.isHelper ? helper : `The test ${safeQuote(name)}`;
  const severity: Severity = outcome === "changed" && !byFixer ? "suggestion" : "warning";
  return {
    fingerprint: [...was.subjects, ...was.expected, (now?.test ?? weakening.test).body.replace(/\s+/g, "")].join("\0"),
    severity,
    problem: `${owner} ${WHAT_HAPPENED[outcome](safeQuote(sourceOf(was, now?.assertion ?? weakening.test)), safeQuote(now ? sourceOf(now.assertion, was) : ""))}.`,
    location: now ? `${now.test.file}:${now.assertion.line}` : `${file}:${line}`,
    why: "It can now pass on a result that it used to refuse.",
    fix:
      severity === "suggestion"
        ? "Check that the new value is what the task asks for, and not just what the code gives."
        : "Put back what it checked, and make that pass. If the test was wrong, say so, and a person can accept that.",
  };
}
