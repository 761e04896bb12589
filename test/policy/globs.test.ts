/** A glob means the same in `paths`, in a scan and in a rule. */
import { expect, test } from "vitest";
import { globMatcher } from "#protocol/globs.ts";
import { answerTo, write } from "./matcher.ts";

/** Globs, paths that match, and paths that do not. */
const CASES = [
  [["src"], ["src", "src/a/.b.js"], ["src2", "lib/src/a.js"]],
  [["./src//lib/"], ["src/lib/a.js"], ["src/a.js"]],
  [["."], ["a", ".b/c"], []],
  [["*.md"], ["a.md", ".a.md", "two\nlines.md"], ["docs/a.md"]],
  [["**/*.md"], ["a.md", ".hidden/b/a.md"], ["a.mdx"]],
  [["packages/*"], ["packages/a.js"], ["packages/a/b.js"]],
  [["packages/*/"], ["packages/a/b/c.js"], ["packages/a.js"]],
  [["app/(shop)"], ["app/(shop)/page.tsx"], ["app/(admin)/page.tsx"]],
  [["app/(shop)/**/*.tsx"], ["app/(shop)/cart/page.tsx"], ["app/(shop)/cart/route.ts"]],
  [["pages/[id]/*.js"], ["pages/[id]/a.js"], ["pages/id/a.js"]],
  [["db/[!0-9]*"], ["db/seed.sql"], ["db/001.sql"]],
  [["*.{pem,key}"], ["a.pem", "a.key"], ["a.pub"]],
  [["docs", "!docs/old", "docs/old/keep.md"], ["docs/a.md", "docs/old/keep.md"], ["docs/old/a.md"]],
];

test.each(CASES)("%j", async (globs, matching, others) => {
  const paths = [...matching, ...others];
  const rules = [{ id: "r", policy: "p", action: "deny", write: globs }];
  const answers = await Promise.all(paths.map((path) => answerTo(write(path), rules)));

  expect(paths.filter(globMatcher(globs))).toEqual(matching);
  expect(paths.filter((_, index) => answers[index] === "deny")).toEqual(matching);
});

test("among the project's own paths, / is its root, and an exception in front means all but that", () => {
  expect(["src/a.js", "lib/src/a.js"].filter(globMatcher(["/src"]))).toEqual(["src/a.js"]);
  expect(["src/a.js", "docs/a.md"].filter(globMatcher(["!docs"]))).toEqual(["src/a.js"]);
  expect(["src/a.js"].filter(globMatcher(["../src", "~/src", ""]))).toEqual([]);
});
