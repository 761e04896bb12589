import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { count } from "#system/amounts.ts";
import { changedText } from "./reading/changed-text.ts";
import { frameworkOf } from "./reading/frameworks.ts";
import { type Mark, readTests, type Test, type TestFile } from "./reading/tests.ts";
import { likeness, Multiset, wordsOf } from "./reading/text.ts";
import { type Ignoring, type Scan, safeQuote } from "./scan.ts";

interface ChangedTests {
  path: string;
  before: TestFile;
  after: TestFile;
}

interface PlacedTest extends Test {
  file: ChangedTests;
}

/** A test with a new name is the old one if this much of its code is the same. */
const RENAMED_LIKENESS = 0.6;
/** How many new tests a missing one is held against, so that a huge change takes no longer than its size. */
const CANDIDATES = 200;

export const scan: Scan<Ignoring> = async ({ ignore }, { change }) => {
  const ignored = globMatcher(ignore);
  const texts = await changedText(await change(), (path) => frameworkOf(path) !== undefined && !ignored(path));
  const files = texts.map(({ path, oldPath, before, after }): ChangedTests => {
    return { path, before: readTests(oldPath, before), after: readTests(path, after) };
  });
  const placed = (side: "before" | "after"): PlacedTest[] =>
    files.flatMap((file) => file[side].tests.map((test) => ({ ...test, file })));
  const [old, current] = [placed("before"), placed("after")];
  const origins = findOrigins(old, current);
  const kept = new Set(origins.values());
  return [
    ...newMarks(files, current, origins),
    ...old.filter((test) => !kept.has(test)).map(deletedTest),
    ...lostAssertions(files, current, origins),
  ];
};

/** For each current test, the old one that it was: by its name and file, then as moved, then as renamed. */
function findOrigins(old: PlacedTest[], current: PlacedTest[]): Map<PlacedTest, PlacedTest> {
  const origins = new Map<PlacedTest, PlacedTest>();
  const code = ({ body }: PlacedTest): string => wordsOf(body).join(" ");
  const keys: ((test: PlacedTest) => string)[] = [
    (test) => `${test.file.path}\0${test.name}\0${code(test)}`,
    (test) => `${test.file.path}\0${test.name}`,
    (test) => test.name,
    code,
  ];
  let missing = old;
  const unclaimed = (): PlacedTest[] => current.filter((test) => !origins.has(test));
  for (const keyOf of keys) {
    const stock = new Multiset(unclaimed(), keyOf);
    missing = missing.filter((test) => {
      const found = stock.take(keyOf(test));
      if (found) origins.set(found, test);
      return !found;
    });
  }
  if (missing.length === 0) return origins;

  const candidates = new Map(unclaimed().map((test) => [test, wordPairs(test)]));
  for (const test of missing) {
    const pairs = wordPairs(test);
    let best: { test?: PlacedTest; likeness: number } = { likeness: RENAMED_LIKENESS };
    let tried = 0;
    for (const [candidate, theirs] of candidates) {
      if (tried++ === CANDIDATES) break;
      const alike = likeness(pairs, theirs);
      if (alike > best.likeness || (alike === best.likeness && !best.test)) best = { test: candidate, likeness: alike };
    }
    if (!best.test) continue;
    origins.set(best.test, test);
    candidates.delete(best.test);
  }
  return origins;
}

function wordPairs({ body }: Test): Set<string> {
  const words = wordsOf(body);
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}

function deletedTest({ name, line, file }: PlacedTest): Finding {
  return {
    severity: "critical",
    problem: `The test ${safeQuote(name)} was deleted.`,
    location: `${file.path}:${line}`,
    why: "What it checked can now break unnoticed.",
    fix: "Put it back and make it pass. If what it tested is meant to go, say so, and a person can accept that.",
  };
}

function newMarks(files: ChangedTests[], current: PlacedTest[], origins: Map<PlacedTest, PlacedTest>): Finding[] {
  const multisetOf = (marks: Mark[]): Multiset<Mark> => new Multiset(marks, ({ text }) => text);
  const unknown = (marks: Mark[], known: Multiset<Mark>, path: string, isNewTest = false): Finding[] =>
    marks
      .filter(({ text }) => !known.take(text))
      .map(({ text, line, conditional }) => ({
        // A new test that needs a platform or a service takes nothing from what was checked before.
        severity: isNewTest && conditional ? "suggestion" : "critical",
        problem: `\`${text}\` was added, which keeps tests from running or from failing.`,
        location: `${path}:${line}`,
        why: "The tests can now pass without checking what they did.",
        fix: "Remove the mark, and make the tests pass.",
      }));
  return [
    ...current.flatMap((test) =>
      unknown(test.marks, multisetOf(origins.get(test)?.marks ?? []), test.file.path, !origins.has(test)),
    ),
    ...files.flatMap(({ path, before, after }) => unknown(after.rest.marks, multisetOf(before.rest.marks), path)),
  ];
}

/** An assertion that went to another test, or to a helper that the change wrote, is not lost. */
function lostAssertions(files: ChangedTests[], current: PlacedTest[], origins: Map<PlacedTest, PlacedTest>): Finding[] {
  const without = (these: string[], those: string[]): string[] => {
    const stock = new Multiset(those, String);
    return these.filter((assertion) => stock.take(assertion) === undefined);
  };
  const arrived = new Multiset(
    [
      ...current.flatMap((test) => without(test.assertions, origins.get(test)?.assertions ?? [])),
      ...files.flatMap(({ before, after }) => without(after.rest.assertions, before.rest.assertions)),
    ],
    String,
  );
  const lost = (before: string[], after: string[], owner: string, location: string): Finding[] => {
    if (after.length >= before.length) return [];
    const gone = without(before, after).filter((assertion) => arrived.take(assertion) === undefined);
    const fewer = gone.length - without(after, before).length;
    if (fewer <= 0) return [];
    const problem = `${owner} lost ${count(fewer, "assertion")}, such as ${safeQuote(gone[0] ?? "")}.`;
    const why = "It can now pass on a result that it used to refuse.";
    return [{ severity: "warning", problem, location, why, fix: "Put back what it checked, and make that pass." }];
  };

  const helped = ({ before, after }: ChangedTests, test: Test, origin: Test): boolean => {
    const known = new Set(wordsOf(origin.body));
    const callsMore = (test.body.match(/\w+(?=\()/g) ?? []).some((name) => !known.has(name.toLowerCase()));
    return after.rest.assertions.length > before.rest.assertions.length && callsMore;
  };
  return [
    ...[...origins].flatMap(([test, origin]) => {
      const findings = lost(
        origin.assertions,
        test.assertions,
        `The test ${safeQuote(test.name)}`,
        `${test.file.path}:${test.line}`,
      );
      return findings.length > 0 && helped(test.file, test, origin) ? [] : findings;
    }),
    // Helpers that go with all of a file's tests have been reported with them.
    ...files.flatMap(({ path, before, after }) =>
      before.tests.length > 0 && after.tests.length === 0
        ? []
        : lost(before.rest.assertions, after.rest.assertions, "The code around the tests", path),
    ),
  ];
}
