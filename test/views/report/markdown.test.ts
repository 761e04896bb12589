import { expect, test } from "vitest";
import { builtOnce, finding } from "../../runtime/support.ts";
import { controlsIn, HOSTILE, playStory, STORY, steady } from "../terminal/story.ts";

const clone = builtOnce({
  ...STORY,
  ".opc/flows/look.yaml": "steps:\n  - { id: look, review: reader, fix: { agent: coder, max: 1 } }\n",
  ".opc/flows/fix.yaml": "steps:\n  - { id: verify, gate: ready, fix: { agent: coder, max: 1 } }\n",
});

const markdownOf = (p) => p.must("report", "--format", "markdown").stdout;

test("the summary tells a whole run", async () => {
  const p = clone();
  playStory(p);

  await expect(steady(markdownOf(p), p)).toMatchFileSnapshot("summary.txt");
});

test("outside text makes no markup, link, mention or closing keyword", () => {
  const p = clone();
  playStory(p, ` ${HOSTILE}`);

  const markdown = markdownOf(p);

  expect(controlsIn(markdown)).toEqual([]);
  expect(markdown).not.toMatch(/@someone|#12|https:\/\//);
  const outsideCode = markdown.replace(/^( *)(`{3,})text\n[\s\S]*?\n *\2`*$/gm, "").replace(/(?<= )`[^`\n]+`/g, "");
  expect(outsideCode).toContain("\\<script\\>");
  expect(outsideCode.replace(/\\./g, "")).not.toMatch(/[<[`]|\*\*bold|^ *# /m);
});

test("a fixer's word does not close a finding", () => {
  const p = clone();
  p.opc(["run", "look", ...p.scenario({ look: { findings: [finding("critical", "Wrong.")] } })]);

  expect(markdownOf(p)).toMatch(
    /Halted at look[\s\S]*What is open\n\n.*Wrong\.[\s\S]*Wrong\. _\(found again in round 2\)_\n +- Reported as fixed/,
  );
});

test("a finding that a fixer is still working on is open", () => {
  const p = clone();
  p.submit(p.json(["start", "look"]).work[0], { findings: [finding("critical", "Wrong.")] });

  expect(markdownOf(p)).toMatch(/▸ look has not passed yet[\s\S]*What is open\n\n.*Wrong\./);
});

test("a finding whose reviewer was never asked again is not called gone", () => {
  const p = clone();
  p.write("notes.txt", "fixed\n");
  const answers = {
    "verify/code/reader": { findings: [finding("critical", "Wrong.")] },
    "verify/fix": { write: { "notes.txt": "broken\n" } },
  };
  p.opc(["run", "fix", ...p.scenario(answers)]);

  const markdown = markdownOf(p);

  expect(markdown).toContain("verify failed after 1 fix (findings from tests)");
  expect(markdown).toContain("Wrong. _(not judged in round 2)_");
});

test("hundreds of long findings still fit in a comment", () => {
  const p = clone();
  const problem = (index) => `${index} ${`${"#*".repeat(300)}\n`.repeat(3)}`;
  const findings = Array.from({ length: 200 }, (_, index) => finding("warning", problem(index)));
  p.opc(["run", "look", ...p.scenario({ look: { findings } })]);

  const markdown = markdownOf(p);

  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/\*\*warning\*\*[\s\S]*- and \d+ more/);
});
