import { rmSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { locations, stage } from "#support/effects.ts";

const problems = (findings) => findings.map(({ problem }) => problem);

test("scope reports files outside allow or inside deny", async () => {
  const box = stage({ "old.txt": "x\n" });
  box.writeAll({ "src/a b.js": "x\n", "src/.env": "x\n", "app/(shop)/[id].tsx": "x\n", "app/i.tsx": "x\n" });
  rmSync(box.path("old.txt"));
  const findings = await box.scan("scope", { allow: ["src/**", "app/(shop)/[id].tsx"], deny: ["**/.env"] });
  expect(locations(findings)).toEqual(["app/i.tsx", "old.txt", "src/.env"]);
  expect([(await box.scan("scope", { allow: [] })).length, await box.scan("scope", { deny: ["docs"] })]).toEqual([
    5,
    [],
  ]);
});

test("scope reports a change of fewer files than min", async () => {
  const box = stage({ "old.txt": "x\n" });
  expect(problems(await box.scan("scope", { min: 1 }))).toEqual(["No file changed, and at least 1 must."]);
  rmSync(box.path("old.txt"));
  expect(await box.scan("scope", { min: 1 })).toEqual([]);
});

test("branch reports a protected branch, also from a worktree", async () => {
  const box = stage({ "a.txt": "x\n" });
  const { worktree } = await box.act("worktree");
  const { findings } = await box.act("scan", { scan: "branch", options: {}, since: "head", tree: worktree });
  expect(problems(findings)).toEqual([expect.stringContaining('"main"')]);
  box.git("switch", "-c", "feature/main");
  expect([await box.scan("branch"), (await box.scan("branch", { protected: ["feature/*"] })).length]).toEqual([[], 1]);
});

const PICTURE = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

test("artifacts counts files that match, are not empty and are newer than the last edit", async () => {
  const box = stage({ "a.txt": "x\n" });
  const scan = async (options) => problems(await box.scan("artifacts", options));
  expect(await scan({})).toEqual([expect.stringContaining("needs 1 file matching **, and has 0")]);
  const folder = ".opc/runs/r1/artifacts";
  box.writeAll({
    [`${folder}/shots/new.png`]: PICTURE,
    [`${folder}/old.png`]: PICTURE,
    [`${folder}/shot.png`]: "A screenshot of the page",
    [`${folder}/empty.png`]: "",
    [`${folder}/log.txt`]: "x",
  });
  utimesSync(box.path(`${folder}/old.png`), 1000, 1000);
  expect(await scan({ files: ["**/*.png"] })).toEqual([]);
  expect(await scan({ files: ["**/*.png"], min: 2 })).toEqual([
    expect.stringMatching(/has 1\..*1 empty file.*1 file with the name of a picture.*1 file from before/),
  ]);
});

test("options that do not fit are a failure", async () => {
  const box = stage();
  expect((await box.act("scan", { scan: "document", options: {}, since: "head" })).error).toContain(
    "with.file is missing",
  );
  expect((await box.act("scan", { scan: "constructor", options: {}, since: "head" })).error).toContain("no scan");
});

describe("document", () => {
  test("passes a whole one, however it is typed", async () => {
    const box = stage({}, { git: false });
    const lines = [
      "\ufeff---",
      "status: TBD",
      "---",
      "1. Goal:",
      "=======",
      "A TODO list app, where `TODO` and [your docs](x) are fine.",
    ];
    const more = [
      "## **Out of scope** ##",
      "### Later",
      "- [x] Sync",
      "<!-- TODO -->",
      "## Übersicht",
      "```",
      "# Risks",
      "- [ ] TODO",
      "```",
    ];
    box.write("my plan.md", [...lines, "", ...more].join("\r\n"));
    const sections = ["Goal", "## out of scope", "übersicht"];
    expect(await box.scan("document", { file: "my plan.md", sections })).toEqual([]);
    expect(problems(await box.scan("document", { file: box.path("my plan.md"), sections: ["Risks"] }))).toEqual([
      'The section "Risks" is missing.',
    ]);
  });

  test("reports what is missing, empty, left to fill in or unticked", async () => {
    const box = stage(
      {
        "plan.md": "# Goal\n<!-- Say it. -->\n# Steps\nOwner: TBD\n- [ ] Build\n[Describe the risk]\n",
        "empty.md": "\n",
      },
      { git: false },
    );
    const findings = await box.scan("document", { file: "plan.md", sections: ["Goal", "Steps", "Risks"] });
    expect(locations(findings)).toEqual(["plan.md:1", "plan.md", "plan.md:4", "plan.md:6", "plan.md:5"]);
    for (const file of ["none.md", "empty.md", "."]) expect(await box.scan("document", { file })).toHaveLength(1);
  });
});

describe("criteria", () => {
  const outcomes = [
    { outcome: "Exporting writes one CSV row for each order", verification: "npm test -- export" },
    { outcome: "The export is fast: 10,000 orders take under 2 seconds", verification: "npm run bench" },
    { outcome: "An invalid date range is refused with exit code 2", verification: "npm test -- range" },
  ];
  const sound = { outcomes, constraints: ["No new dependencies"], out_of_scope: ["Excel files"] };
  const plus = (outcome, more = {}) => ({ outcomes: [...outcomes, { outcome, verification: "npm test", ...more }] });
  const inWords = (...texts) => ({ outcomes: texts.map((outcome) => ({ outcome, verification: "npm test" })) });
  const judge = (change, task = "") =>
    stage({}, { git: false }).scan("criteria", { criteria: { ...sound, ...change }, task });

  test.each([
    [{}, ""],
    [plus("On a clean tree the command fails fast and prints its usage"), ""],
    [plus("Importing reads one CSV row for each order"), ""],
    [plus("The Quick Start page links to the guide"), ""],
    [plus("The correct password signs in"), ""],
    [plus("The cookie has the Secure flag"), ""],
    [plus("The endpoint correctly returns the list of orders"), ""],
    [plus("The deploy page lists each release"), ""],
    [{}, "Fix a typo in the webhook docs"],
    [
      inWords(
        "Der Export schreibt fast jede Bestellung",
        "Ein falsches Datum wird abgelehnt",
        "Summen werden gerundet",
      ),
      "",
    ],
    [inWords("导出为每个订单写一行", "日期无效时命令拒绝执行", "总额保留两位小数"), "Export on a webhook"],
    [plus("A real webhook delivery from the sandbox account starts an export"), "Export on a webhook"],
  ])("passes sound ones (%#)", async (change, task) => {
    expect(await judge(change, task)).toEqual([]);
  });

  test.each([
    [{ outcomes: outcomes.slice(1) }, "3 to 7 outcomes, not 2"],
    [plus("The page is intuitive"), 'says "intuitive"'],
    [plus("The layout is fully responsive"), 'says "responsive"'],
    [plus("Signing in is secure"), 'says "secure"'],
    [plus("The totals are correct"), 'says "correct"'],
    [plus("The parser handles edge cases"), 'says "handles edge cases"'],
    [plus("The list loads fast"), 'says "fast"'],
    [plus("Importing should work for all files"), "cannot fail"],
    [plus("The form is properly validated on the server"), "cannot fail"],
    [plus("The header is bold", { verification: "Code review" }), "without a person"],
    [plus("The header is bold", { verification: "Open it and see that it looks correct" }), "without a person"],
    [plus("The nightly deploy pipeline runs automatically"), "real trigger"],
    [{ constraints: ["Clean code"] }, 'says "Clean"'],
    [plus("The export works correctly."), "cannot fail"],
    [plus("Totals are rounded where appropriate"), "cannot fail"],
    [plus("The header is bold", { manual: true }), "without a person"],
    [plus("The header is bold", { verification: "Check it manually" }), "without a person"],
    [plus("Exporting writes one CSV row for each paid order"), "same as outcome 1"],
    [{ constraints: [] }, "constraints"],
    [{ out_of_scope: [" "] }, "out of scope"],
    [plus("The handler exports when a mocked webhook is sent"), "real trigger", "Export on a webhook"],
    [{}, "real trigger", "Add a cron job that exports"],
  ])("rejects %j", async (change, problem, task?) => {
    expect(await judge(change, task)).toMatchObject([
      { severity: "critical", problem: expect.stringContaining(problem) },
    ]);
  });

  test("warns when none is about failure", async () => {
    const happy = [...outcomes.slice(0, 2), { outcome: "The file is named after the day", verification: "npm test" }];
    expect(await judge({ outcomes: happy })).toMatchObject([{ severity: "warning" }]);
  });
});
