import { expect, test } from "vitest";
import { costOf, sharedShare } from "./costs.ts";
import { libraryItems } from "./library.ts";

test.each([
  ["quick", { calls: 2, testRuns: 1 }],
  ["build-verify", { calls: 7, testRuns: 2 }],
  ["execute-plan", { calls: 6, testRuns: 1 }],
])("%s on a small change with nothing to find takes %j, and its prompts share little", async (flow, expected) => {
  const { prompts, ...cost } = await costOf(flow);

  expect(cost).toEqual(expected);
  expect(sharedShare(prompts)).toBeLessThanOrEqual(0.3);
});

test("shared text is counted wherever it stands, and a shared word or two is not", () => {
  expect(sharedShare(["a b c d e one two three four five", "six, a b c d e; seven one two eight"])).toBe(0.5);
});

test("every command of the library's gates has `reuse`", () => {
  const commands = libraryItems("gates").flatMap(({ source }) => source.checks.filter((check) => check.run));

  expect(commands.length).toBeGreaterThan(0);
  expect(commands.filter(({ reuse }) => !reuse)).toEqual([]);
});
