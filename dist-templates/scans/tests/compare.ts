/** Holds the tests of a change against what they were. */
import type { ChangedText } from "../reading/changed-text.ts";
import { Multiset } from "../reading/text.ts";
import { compareAssertions, type Loss } from "./losses.ts";
import type { Mark, Test, TestFile } from "./model.ts";
import { findSuccessors, type LocatedTest } from "./origins.ts";
import { isOutOfSight } from "./paths.ts";
import { readTests } from "./read.ts";
import { isHook } from "./statements.ts";

interface Marked {
  kind: "marked";
  mark: Mark;
  path: string;
  takesAway: boolean;
  /** The first test that it applies to. */
  name?: string;
}

export type Weakening =
  | { kind: "deleted" | "hidden"; test: LocatedTest }
  | Marked
  | { kind: "assertion"; loss: Loss; test: LocatedTest; isHelper: boolean };

export type ChangedFile = Pick<ChangedText, "path" | "oldPath" | "before" | "after">;

export async function compareTests(files: ChangedFile[], notice: (text: string) => void): Promise<Weakening[]> {
  const before = await readTests(
    files.map(({ oldPath, before: text }) => ({ path: oldPath, text })),
    notice,
  );
  const after = await readTests(
    files.map(({ path, after: text }) => ({ path, text })),
    notice,
  );
  const located = (side: TestFile[], what: "tests" | "helpers"): LocatedTest[] =>
    files.flatMap(({ path, oldPath }, index) =>
      (side[index]?.[what] ?? []).map((test) => ({ ...test, file: path, path: side === before ? oldPath : path })),
    );
  const old = located(before, "tests");
  const current = located(after, "tests");
  const successors = findSuccessors(old, current);
  const marks = newMarks(files, before, after, current, successors);

  // A helper that is gone is either unused or makes its callers fail.
  const keyOf = ({ file, name }: LocatedTest): string => `${file}\0${name}`;
  const currentHelpers = located(after, "helpers");
  const stock = new Multiset(currentHelpers, keyOf);
  const oldHelpers = new Set<LocatedTest>();
  for (const helper of located(before, "helpers")) {
    const successor = stock.take(keyOf(helper));
    if (!successor) continue;
    oldHelpers.add(helper);
    successors.set(helper, successor);
  }

  const keptHelpers = new Set(successors.values());
  const rests = new Map(files.map(({ path }, index) => [path, after[index]?.rest ?? ""]));
  const losses = compareAssertions({
    old: [...old, ...oldHelpers],
    // An assertion in a new function that no test calls stands in for none that a test made.
    current: [
      ...current,
      ...currentHelpers.filter((helper) => keptHelpers.has(helper) || helper.name === "" || isHook(helper.name)),
    ],
    successors,
    restOf: (file) => rests.get(file) ?? "",
  });
  const texts = new Map(files.map(({ path, after: text }) => [path, text]));
  const added = new Set(
    files.filter((file) => file.before === "" || file.path !== file.oldPath).map(({ path }) => path),
  );
  const weakenings = [...losses].flatMap(([test, ofTest]): Weakening[] => {
    const successor = successors.get(test);
    if (!successor && isGone(test, ofTest)) return [{ kind: "deleted", test }];
    if (
      successor &&
      !oldHelpers.has(test) &&
      isOutOfSight(test.path, successor.path, texts, added.has(successor.path))
    ) {
      return [{ kind: "hidden", test: successor }];
    }
    return ofTest
      .filter(({ was }) => !was.doubtful)
      .map((loss) => ({ kind: "assertion", loss, test: successor ?? test, isHelper: oldHelpers.has(test) }));
  });
  return [...marks, ...weakenings];
}

/** A test without a successor lives on if some of its assertions do, as after a split or in a table. */
function isGone({ assertions }: Test, losses: Loss[]): boolean {
  return (
    losses.filter(({ outcome }) => outcome === "lost").length === assertions.filter(({ defect }) => !defect).length
  );
}

function newMarks(
  files: ChangedFile[],
  before: TestFile[],
  after: TestFile[],
  current: LocatedTest[],
  successors: Map<LocatedTest, LocatedTest>,
): Weakening[] {
  const origins = new Map([...successors].map(([origin, test]) => [test, origin]));
  const keyOf = ({ text, condition }: Mark): string => `${text}\0${condition !== undefined}`;
  const unknown = (marks: Mark[], known: Mark[]): Mark[] => {
    const stock = new Multiset(known, keyOf);
    // A mark that now applies only under a condition, or is spelled another way, takes nothing more away.
    const wasOff = known.some(({ text, condition }) => condition === undefined && !/only|^f|focus/.test(text));
    return marks.filter((mark) => !stock.take(keyOf(mark)) && !(wasOff && !/only|^f|focus/.test(mark.text)));
  };
  const found = new Map<Mark, Marked>();
  const report = (mark: Mark, path: string, wasRun: boolean, name?: string): void => {
    // A new test that needs a platform or a service takes nothing from what was checked before.
    const takesAway = wasRun || mark.condition === undefined;
    const known = found.get(mark);
    if (!known || (takesAway && !known.takesAway)) found.set(mark, { kind: "marked", mark, path, takesAway, name });
  };

  const oldLooseMarks = new Set<Mark>();
  for (const [index, { path }] of files.entries()) {
    const marks = after[index]?.marks ?? [];
    const stock = new Multiset(before[index]?.marks ?? [], keyOf);
    for (const mark of marks) {
      if (stock.take(keyOf(mark))) oldLooseMarks.add(mark);
      else if (!after[index]?.tests.some((test) => test.marks.includes(mark))) report(mark, path, false);
    }
  }
  for (const test of current) {
    const origin = origins.get(test);
    for (const mark of unknown(test.marks, origin?.marks ?? [])) {
      if (origin || !oldLooseMarks.has(mark)) report(mark, test.file, origin !== undefined, test.name);
    }
  }
  return [...found.values()];
}
