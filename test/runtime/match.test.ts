import { expect, test } from "vitest";
import { scoreRunbooks } from "#protocol/runbook-scores.ts";

const runbook = (name, match, tags = []) => ({ name, title: name, match, tags });
const score = (match, request, tags?) => scoreRunbooks([runbook("r", match, tags)], request)[0]?.score ?? 0;

test.each([
  [["add feature"], "Please ADD\n  Feature now", 20],
  [["add feature"], "address features", 0],
  [["fix"], "prefix the suffix", 0],
  [["fix"], "fix, then fix again", 10],
  [["c++ port"], "a C++ port", 20],
  [["a.b"], "axb", 0],
  [["größe"], "Die GRÖẞE ändern", 10],
  [["caf"], "café", 0],
  [["café"], "cafe\u0301", 10],
  [["修复"], "请修复这个问题", 10],
  [["/^implement /i", "/nothing/"], "Implement it", 5],
  [[" "], "a b", 0],
])("%j against %j scores %i", (match, request, expected) => {
  expect(score(match, request)).toBe(expected);
});

test("a tag counts when it is a whole word", () => {
  expect(score([], "the UI of the build", ["ui", "uild"])).toBe(3);
});

test("a higher priority wins over a higher score, but only if it matches", () => {
  const runbooks = [runbook("fix", ["fix the bug"]), { ...runbook("ask", ["/^why/"]), priority: 1 }];
  expect(scoreRunbooks(runbooks, "why fix the bug").map((best) => best.runbook)).toEqual(["ask", "fix"]);
  expect(scoreRunbooks(runbooks, "fix the bug").map((best) => best.runbook)).toEqual(["fix"]);
});

test("ties go to more patterns, then to the name", () => {
  const runbooks = [runbook("c", ["fix bug"]), runbook("b", ["fix bug"]), runbook("z", ["fix", "bug"])];
  expect(scoreRunbooks(runbooks, "fix bug").map((best) => best.runbook)).toEqual(["z", "b", "c"]);
});
