import { expect, test } from "vitest";
import { project } from "#support/project.ts";

test("reviewers who between them name few of the changed files pass with a notice", () => {
  const box = project({
    ".opc/flows/main.yaml": "steps: [{ id: thin, review: [reader] }, { id: full, review: [reader, thinker] }]",
    "../answers.yaml": `
      answers:
        thin/reader: { summary: Read one.js. }
        full/reader: { summary: Read one.js. }
        full/thinker: { findings: [{ severity: suggestion, problem: Unclear, location: "src/two.js:1" }] }
    `,
  });
  for (const name of ["one", "two", "three", "four"]) box.write(`src/${name}.js`, "// New.\n");

  const { status, notices } = box.json(["run", "main", "--scenario", "../answers.yaml"]);

  expect(status).toBe("done");
  expect(notices.filter((notice) => notice.includes("thin:"))).toEqual([
    "thin: The review may be thin: it names 1 of the 4 changed files.",
  ]);
});
