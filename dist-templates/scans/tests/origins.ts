/** Which test of a change was which before it. */
import { likeness, Multiset, wordsOf } from "../reading/text.ts";
import type { Test } from "./model.ts";

export interface LocatedTest extends Test {
  /** The file as it is named now, and as it was named on this test's side of the change. */
  file: string;
  path: string;
}

/** A test with a new name is the old one if this much of its code is the same. */
const RENAMED_LIKENESS = 0.6;
/** How many new tests a missing one is held against, so that a huge change takes no longer than its size. */
const CANDIDATES = 200;

/** For each old test, the one that it became: by its name and file, then as moved, then as renamed. */
export function findSuccessors(old: LocatedTest[], current: LocatedTest[]): Map<LocatedTest, LocatedTest> {
  const successors = new Map<LocatedTest, LocatedTest>();
  const unclaimed = new Set(current);
  const code = ({ body }: Test): string => wordsOf(body).join(" ");
  // What a test checks, without the names of what it calls.
  const values = ({ assertions }: Test): string | undefined => {
    const words = assertions.map(({ relation, inputs, expected }) => `${relation} ${inputs} ${expected}`);
    return assertions.some(({ inputs, expected }) => inputs.length + expected.length > 0)
      ? words.join("\n")
      : undefined;
  };
  const keys: ((test: LocatedTest) => string | undefined)[] = [
    (test) => `${test.file}\0${test.name}\0${test.body}`,
    (test) => `${test.name}\0${code(test)}`,
    (test) => `${test.file}\0${test.name}`,
    code,
    (test) => test.name,
    values,
  ];
  let missing = old;
  for (const keyOf of keys) {
    if (missing.length === 0) return successors;
    const stock = new Multiset([...unclaimed], (test) => keyOf(test) ?? "");
    missing = missing.filter((test) => {
      const key = keyOf(test);
      const found = key === undefined ? undefined : stock.take(key);
      if (!found) return true;
      successors.set(test, found);
      return !unclaimed.delete(found);
    });
  }

  const candidates = new Map([...unclaimed].map((test) => [test, wordPairs(test)]));
  for (const test of missing) {
    const pairs = wordPairs(test);
    let best: { test?: LocatedTest; likeness: number } = { likeness: RENAMED_LIKENESS };
    let tried = 0;
    for (const [candidate, theirs] of candidates) {
      if (tried++ === CANDIDATES) break;
      const alike = likeness(pairs, theirs);
      if (alike > best.likeness || (alike === best.likeness && !best.test)) best = { test: candidate, likeness: alike };
    }
    if (!best.test) continue;
    successors.set(test, best.test);
    candidates.delete(best.test);
  }
  return successors;
}

function wordPairs({ body }: Test): Set<string> {
  const words = wordsOf(body);
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}
