/** What became of each assertion of the old tests. */
import { Multiset, wordsOf } from "../reading/text.ts";
import { type Assertion, STRENGTH } from "./model.ts";
import type { LocatedTest } from "./origins.ts";

export type Outcome = "lost" | "looser" | "conditional" | "changed" | NonNullable<Assertion["defect"]>;

export interface Loss {
  outcome: Outcome;
  was: Assertion;
  /** What stands in its place, and in which test. */
  now?: Entry;
}

export interface Entry {
  assertion: Assertion;
  test: LocatedTest;
}

interface Comparison {
  old: LocatedTest[];
  current: LocatedTest[];
  successors: Map<LocatedTest, LocatedTest>;
  /** The text of a file that is outside its tests. */
  restOf(file: string): string;
}

/** How many assertions one is held against, where no key finds its match. */
const CANDIDATES = 200;

const claimOf = ({ relation, subjects, expected, slack }: Assertion): string =>
  [relation, slack, ...(relation === "equal" ? subjects.toSorted() : subjects), ...expected].join("\0");
/** The same after a function or a variable is renamed. */
const valuesOf = ({ relation, inputs, expected, slack }: Assertion): string =>
  [relation, slack, inputs, ...expected].join("\0");

/** The losses of each old test. One whose assertions are all still made somewhere has none. */
export function compareAssertions({ old, current, successors, restOf }: Comparison): Map<LocatedTest, Loss[]> {
  const entriesOf = (tests: LocatedTest[]): Entry[] =>
    tests.flatMap((test) => test.assertions.map((assertion) => ({ assertion, test })));
  const losses = new Map(old.map((test): [LocatedTest, Loss[]] => [test, []]));
  const ids = new Map(current.map((test, index) => [test, index]));
  const free = new Set(entriesOf(current));
  let open = entriesOf(old).filter(({ assertion }) => !assertion.defect);

  const settle = (was: Entry, now: Entry): void => {
    free.delete(now);
    const outcome = outcomeOf(was.assertion, now.assertion);
    if (outcome) losses.get(was.test)?.push({ outcome, was: was.assertion, now });
  };
  /** Pairs open assertions with free ones of the same key, in the test that each became or in any. */
  const pair = (
    where: "successor" | "anywhere",
    keyOf: (assertion: Assertion) => string | undefined,
    sound = true,
  ): void => {
    if (open.length === 0) return;
    const keyIn = (test: LocatedTest | undefined, assertion: Assertion): string | undefined => {
      const key = keyOf(assertion);
      return key === undefined || where === "anywhere" ? key : `${test && ids.get(test)}\0${key}`;
    };
    const offered = [...free].filter(({ assertion }) => !assertion.defect === sound);
    offered.sort((a, b) => a.assertion.conditions - b.assertion.conditions);
    const stock = new Multiset(offered, ({ test, assertion }) => keyIn(test, assertion) ?? "");
    open = open.filter((was) => {
      const key = keyIn(successors.get(was.test), was.assertion);
      const now = key === undefined ? undefined : stock.take(key);
      if (now) settle(was, now);
      return !now;
    });
  };
  const withValues = (assertion: Assertion): string | undefined =>
    assertion.inputs.length > 0 && assertion.expected.length > 0 ? valuesOf(assertion) : undefined;
  const subject = (index: number) => (assertion: Assertion) => assertion.subjects.at(index);

  pair("successor", (assertion) => `${assertion.conditions}\0${claimOf(assertion)}`);
  pair("successor", claimOf);
  pair("anywhere", claimOf);
  const rewritten = [...free];
  pair("successor", claimOf, false);
  pair("successor", (assertion) => `${assertion.relation}\0${assertion.subjects}`);
  pair("successor", valuesOf);
  pair("anywhere", withValues);
  pair("successor", subject(0));
  pair("successor", subject(-1));
  open = withoutRepeats(open, current, successors).filter((entry) => !isDoubled(entry));
  open = withoutTableRows(open, [...free], restOf);
  pair("anywhere", (assertion) => (assertion.inputs.length > 0 ? assertion.subjects[0] : undefined));
  pair("anywhere", claimOf, false);
  open = withoutHelperCalls(open, [...free], successors);
  open = withoutImplied(open, rewritten, successors);
  pair("successor", ({ relation, expected }) => `${relation}\0${expected}`);
  pair("successor", ({ strength }) => (strength >= STRENGTH.partial ? "strong" : undefined));
  pair("successor", () => "");
  // What a test could never fail on before does not explain a loss.
  const oldDefects = new Set(entriesOf(old).flatMap(({ assertion }) => (assertion.defect ? assertion.source : [])));
  for (const entry of free) if (oldDefects.has(entry.assertion.source)) free.delete(entry);
  pair("successor", () => "", false);

  const added = new Map<LocatedTest, string[]>();
  for (const { test, assertion } of free) {
    if (!assertion.defect && assertion.strength >= STRENGTH.partial)
      added.set(test, [...(added.get(test) ?? []).slice(-CANDIDATES), ...assertion.outputs]);
  }
  for (const loss of [...losses.values()].flat()) if (isSpreadOut(loss, added)) loss.outcome = "changed";
  for (const { test, assertion } of open) losses.get(test)?.push({ outcome: "lost", was: assertion });
  return losses;
}

/** What an assertion no longer says, such as an error's message, may be said by a new one beside it. */
function isSpreadOut({ outcome, was, now }: Loss, added: Map<LocatedTest, string[]>): boolean {
  if (outcome !== "looser" || !now) return false;
  const dropped = was.outputs.filter((word) => !now.assertion.outputs.includes(word));
  return dropped.length > 0 && dropped.every((word) => added.get(now.test)?.includes(word));
}

/** The same line twice in a row checks no more than once. */
function isDoubled({ assertion: { source, line, call }, test }: Entry): boolean {
  const isTwin = (other: Assertion): boolean => other.line === line - 1 && other.source === source;
  return !call && !/\(\)/.test(source) && test.assertions.slice(0, CANDIDATES).some(isTwin);
}

/** Tests that are merged need to make only once a claim that each of them made. */
function withoutRepeats(open: Entry[], current: LocatedTest[], successors: Comparison["successors"]): Entry[] {
  if (open.length === 0) return open;
  const sound = current.flatMap(({ assertions }) => assertions.filter(({ defect }) => !defect));
  const made = new Set(sound.map(claimOf));
  // Only for tests that were merged: each checked the same thing on its way, such as that no error came.
  const merged = new Set(open.filter(({ test }) => !successors.has(test)).map(({ test }) => test));
  for (const test of merged) {
    const own = open.filter((entry) => entry.test === test).length;
    if (own === test.assertions.length) merged.delete(test);
    if (merged.size > CANDIDATES) break;
  }
  return open.filter(({ test, assertion }) => !(merged.has(test) && made.has(claimOf(assertion))));
}

/** Several assertions about parts of a value are kept by a new one that spells out all of it. */
function withoutImplied(open: Entry[], rewritten: Entry[], successors: Comparison["successors"]): Entry[] {
  const wholes = new Map<LocatedTest | undefined, Assertion[]>();
  for (const { assertion, test } of rewritten) {
    const known = wholes.get(test) ?? [];
    const isWhole = assertion.strength === STRENGTH.exact && !assertion.defect && assertion.conditions === 0;
    if (isWhole && known.length < CANDIDATES) wholes.set(test, [...known, assertion]);
  }
  return open.filter(({ assertion: was, test }) => {
    const successor = successors.get(test);
    const [subject = "\0"] = was.subjects;
    // To read a field of a value shows that it exists.
    const reads = ({ subjects, defect }: Assertion): boolean =>
      !defect && subjects.some((other) => other.startsWith(`${subject}.`));
    if (was.strength === STRENGTH.exists && successor?.assertions.slice(0, CANDIDATES).some(reads)) return false;
    const values = was.outputs.length > 0 ? was.outputs : was.inputs;
    return !wholes.get(successor)?.some(({ subjects: [whole = "\0"], outputs }) => {
      const hasValues = values.every((word) => outputs.includes(word));
      // That a part is absent cannot be seen among the values of the whole.
      const isAbsence = was.outputs.length === 0 || was.relation.startsWith("not ");
      if (subject.startsWith(whole)) return hasValues || (isAbsence && subject !== whole);
      return hasValues && was.strength < STRENGTH.exact && values.length > 0;
    });
  });
}

/** An assertion is kept by a new table that could not be unrolled, if the table has all its values. */
function withoutTableRows(open: Entry[], free: Entry[], restOf: Comparison["restOf"]): Entry[] {
  if (open.length === 0) return open;
  const tables = new Map<LocatedTest, { words: Set<string>; strength: number }>();
  for (const { assertion, test } of free) {
    if (!assertion.repeated || assertion.defect || tables.size >= CANDIDATES) continue;
    const table = tables.get(test) ?? { words: new Set(wordsOf(`${test.body} ${restOf(test.file)}`)), strength: 0 };
    table.strength = Math.max(table.strength, assertion.strength || STRENGTH.exact);
    tables.set(test, table);
  }
  return open.filter(
    ({ assertion: { inputs, outputs, strength, repeated }, test }) =>
      repeated ||
      ![...tables].some(
        ([{ file }, table]) =>
          (file === test.file || inputs.length + outputs.length > 0) &&
          table.strength >= strength &&
          [...inputs, ...outputs].every((word) => table.words.has(word)),
      ),
  );
}

/** A new call to a helper that is not to be seen may make all the assertions about the values that it is given. */
function withoutHelperCalls(open: Entry[], free: Entry[], successors: Comparison["successors"]): Entry[] {
  const given = new Map<LocatedTest | undefined, Set<string>>();
  for (const { assertion, test } of free) {
    if (!assertion.opaque || assertion.defect) continue;
    const words = given.get(test) ?? new Set();
    for (const word of [...assertion.inputs, ...assertion.outputs]) words.add(word);
    given.set(test, words);
  }
  return open.filter(({ assertion, test }) => {
    const words = given.get(successors.get(test));
    return assertion.opaque || !words || !assertion.inputs.every((word) => words.has(word));
  });
}

const comparesWithItself = ({ relation, subjects }: Assertion): boolean =>
  relation !== "not equal" && relation !== "either" && subjects.length === 2 && subjects[0] === subjects[1];

/** Nothing if the new assertion is as good as the old. */
function outcomeOf(was: Assertion, now: Assertion): Outcome | undefined {
  if (now.defect) return now.defect;
  if (now.forced && !was.forced && now.subjects[0] === was.subjects[0]) return "tautology";
  if (comparesWithItself(now) && !comparesWithItself(was) && !now.opaque) return "tautology";
  const isSameClaim = claimOf(was) === claimOf(now);
  const sharesSubject = now.subjects.some((subject) => was.subjects.some((old) => old.startsWith(subject)));
  if (now.conditions > was.conditions && (sharesSubject || isSameClaim)) return "conditional";
  if (isSameClaim) return undefined;
  if (isLooser(was, now, sharesSubject)) return "looser";
  if (isFlag(was) && isFlag(now) && `${was.expected}` === `${now.expected}`) return undefined;

  const differ = (a: string[], b: string[]): boolean => a.join("\0") !== b.join("\0");
  if (was.relation === "throws" && now.relation === "throws" && was.expected.length === 0) return undefined;
  if (sharesSubject) return "changed";
  const inputsDiffer = was.inputs.length > 0 && now.inputs.length > 0 && differ(was.inputs, now.inputs);
  return inputsDiffer || differ(was.expected, now.expected) || was.relation !== now.relation ? "changed" : undefined;
}

const isFlag = ({ expected }: Assertion): boolean => `${expected}` === "true" || `${expected}` === "false";

/** What stands for any value in Jest, Python's mock, Mockito, testify, RSpec and a Rust pattern. */
const WILDCARD =
  /\bexpect\.(?:any|\w+Containing|\w+Matching)|\bANY\b|(?<![.\w])(?:any(?:[A-Z_]\w*|thing)?|atLeast\w*|atMost|an_instance_of|hash_including)\(|\bmock\.Anything|(?<=[,([])_(?![^,)\]])/g;

const wildcardsIn = ({ subjects }: Assertion): number => subjects.join().match(WILDCARD)?.length ?? 0;

/** A regular expression that any text matches. */
const MATCHES_ALL = /([/"'`])\^?\.[*+]\$?\1/;
/** Matchers that say only that an element is there. */
const PRESENCE = /^(?:inthedocument|visible|attached)$/;
/** Matchers that allow more with each value that they are not given. */
const NARROWED_BY_VALUES = /^(?:change|received?|attribute|property|class|css|selector|output|enqueued\w*)$/;

/** Whether a matcher of no known strength says less of the very same subject. */
function saysLess(was: Assertion, now: Assertion): boolean {
  if (was.opaque || now.opaque || was.subjects[0] !== now.subjects[0]) return false;
  if (now.relation !== "equal" && MATCHES_ALL.test(now.source) && !MATCHES_ALL.test(was.source)) return true;
  // Options, such as a timeout, are not among them.
  const values = ({ expected }: Assertion): number => expected.filter((value) => /^["\d-]/.test(value)).length;
  if (values(now) >= values(was) || now.subjects.length > was.subjects.length) return false;
  if (PRESENCE.test(now.relation)) return !PRESENCE.test(was.relation);
  return (
    now.relation === was.relation && NARROWED_BY_VALUES.test(now.relation) && `${now.subjects}` === `${was.subjects}`
  );
}

function isLooser(was: Assertion, now: Assertion, sharesSubject: boolean): boolean {
  if (sharesSubject && wildcardsIn(now) > wildcardsIn(was)) return true;
  if (saysLess(was, now)) return true;
  // Any matcher that is given a value says more than that there is one.
  if (sharesSubject && now.strength === STRENGTH.exists && was.strength === STRENGTH.unknown)
    return (was.expected.length > 0 || was.subjects.length > now.subjects.length) && !was.opaque;
  if (was.strength === STRENGTH.unknown || now.strength === STRENGTH.unknown) return false;
  // `assert x` says all there is to say of a flag.
  if (now.relation === "holds" && isFlag(was)) return false;
  if (!sharesSubject)
    return was.strength >= STRENGTH.partial && now.strength === STRENGTH.exists && now.relation !== "either";
  // "Is empty" pins down the whole value, but to expect a length in its place is only to expect something else.
  if (`${was.expected}` === "[]" && now.relation === "length") return false;
  if (now.strength !== was.strength) return now.strength < was.strength;
  return was.relation === now.relation && (now.slack ?? -Infinity) > (was.slack ?? Infinity);
}
