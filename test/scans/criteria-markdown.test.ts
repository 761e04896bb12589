import { expect, test } from "vitest";
import { stage } from "#support/effects.ts";

const SOUND = `# Export

## Outcomes
- OUT-1: The export writes 1 row for each order
- OUT-2: An invalid date exits with 2
- OUT-3: The totals have 2 decimals

## Verification
- OUT-1, OUT-2: export.test.js asserts each
- OUT-3:
  - run \`npm test\`

## Quality Constraints
- No new packages

## Out of Scope
- PDF

## Quality Baseline (polished)
- [ ] Dark theme
`;
const THIRD = "The totals have 2 decimals";
const VERIFIED = "- OUT-3:\n  - run `npm test`";

const judge = async (markdown) =>
  (await stage({}, { git: false }).scan("criteria", { markdown })).map(
    ({ severity, problem }) => `${severity}: ${problem}`,
  );

test.each([
  ["as it is", SOUND],
  ["with a BOM and CRLF", `\uFEFF${SOUND.slice(SOUND.indexOf("##")).replaceAll("\n", "\r\n")}`],
  ["with a table", SOUND.replace(VERIFIED, "\n| Id | How |\n| - | - |\n| OUT-3 | npm test |")],
  ["with a heading for each", SOUND.replace(VERIFIED, "\n### OUT-3\n\nRun npm test.")],
])("an acceptance-criteria.md passes %s", async (_, markdown) => {
  expect(await judge(markdown)).toEqual([]);
});

const VAGUE = [
  "fast",
  "clean",
  "intuitive",
  "responsive",
  "robust",
  "secure",
  "correct",
  "user-friendly",
  "seamless",
  "smooth",
];

test.each([
  ...VAGUE.map((word) => [THIRD, `The page is ${word}`, `critical: OUT-3 .* says "${word}"`]),
  [THIRD, "The parser handles edge cases", "critical: OUT-3 .* says"],
  ...["should work", "serves its intended purpose", "sorts as expected", "sorts properly", "sorts correctly"].map(
    (words) => [THIRD, `The list ${words}`, "critical: OUT-3 .* cannot fail"],
  ),
  ...["Manual inspection", "Code review", "It looks correct", "It should be obvious", "Visually inspect it"].map(
    (words) => [VERIFIED, `- OUT-3: ${words}`, "critical: OUT-3 .* no verification"],
  ),
  [VERIFIED, "- OUT-30: npm test", "critical: OUT-3 .* no verification"],
  [THIRD, "The webhook works", "warning: .* cannot fail.*critical: .* real trigger"],
  [`- OUT-3: ${THIRD}`, "", "critical: There must be 3 to 7"],
  [THIRD, "The deploy script copies 2 files", "critical: .* real trigger"],
  ["## Verification", "## Checks", 'critical: .* no section "## Verification"'],
  [THIRD, "The page loads quickly", "warning: OUT-3 .* says"],
  [VERIFIED, "- OUT-3: Check it manually", "warning: OUT-3 .* no verification"],
  ["- PDF", "", "warning: Nothing is said to be out of scope"],
])("with %j as %j it gives %s", async (part, changed, wanted) => {
  expect((await judge(SOUND.replace(part, changed))).join(" ")).toMatch(new RegExp(`^${wanted}`));
});

test("a file's name in place of its text is refused, and so is nothing at all", async () => {
  const box = stage({}, { git: false });

  expect((await box.scan("criteria", { markdown: "criteria.md" }))[0].fix).toContain("not the name of their file");
  await expect(box.scan("criteria", {})).rejects.toThrow("either `criteria` or `markdown`");
});
