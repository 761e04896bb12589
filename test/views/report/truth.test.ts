/** A view never says something that the journal does not. Each case is read in the page, the summary and the terminal. */
import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSER, launchBrowser, texts, unfold } from "#support/browser.ts";
import { builtOnce, finding } from "../../runtime/support.ts";

if (!BROWSER) process.stderr.write("Skipped the tests of what a report says: there is no chromium on the PATH.\n");

const clone = builtOnce({
  "old.txt": "old\n",
  ".opc/flows/write.yaml": `
    steps:
      - { id: build, agent: coder }
      - { id: tidy, run: rm old.txt }`,
  ".opc/flows/attempts.yaml": `
    steps:
      - id: attempt
        isolate: restore
        steps:
          - { id: change, agent: coder }
          - { id: test, run: grep -q good notes.txt }
        on: { fail: { goto: attempt, max: 2 } }`,
  ".opc/flows/items.yaml": `
    steps:
      - id: all
        each: "[1, 2]"
        isolate: worktree
        steps:
          - { id: change, agent: coder }
          - { id: first, assert: item == 1 }
        on: { fail: next }`,
  ".opc/flows/judge.yaml": "steps:\n  - { id: look, review: reader, on: { fail: abort } }\n",
  ".opc/flows/claim.yaml": "steps:\n  - { id: sure, assert: 1 > 2, message: One is not more., on: { fail: next } }\n",
  ".opc/flows/later.yaml": `
    steps:
      - { id: look, review: reader, warnings: defer }
      - id: polish
        run: "true"
        fix: { agent: coder, first: "\${{ deferred.filter((one) => one.problem == 'Clumsy.') }}" }`,
  ".opc/flows/stuck.yaml": `
    inputs: { task: string }
    strategist: thinker
    steps:
      - { id: plan, agent: thinker }
      - { id: look, review: reader, fix: { agent: coder, max: 1 } }`,
  ".opc/flows/form.yaml": `
    steps:
      - id: size
        ask: How large?
        output: { name: string, count: { type: integer, min: 3 }, tags: { type: [string], min: 1 }, kind: { enum: [a b, c] } }`,
});

describe.skipIf(!BROWSER)("the views of a run", () => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  function play(flow, answers = {}, ...args) {
    const p = clone();
    return { p, terminal: p.opc(["run", flow, ...args, ...p.scenario(answers)]).stdout };
  }
  const markdownOf = (p) => p.must("report", "--format", "markdown").stdout;
  async function pageOf(p, options = {}) {
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    await page.goto(pathToFileURL(p.json(["report"]).file).href);
    return page;
  }

  test("show what the run changed, and not what was edited after it, even once its snapshots are freed", async () => {
    const key = `AKIA${"QWERTYUIOP234567"}`;
    const write = { "notes.txt": "alpha\nBETA\ngamma\n", 'a "b" ü.txt': `<b>${key}</b>\n` };
    const { p } = play("write", { build: { write } });
    p.write("later.txt", "Mine.\n");
    rmSync(p.path(".opc/runs/.snapshots"), { recursive: true });

    const page = await pageOf(p);

    expect(await texts(page, "#changes summary")).toEqual([
      'a "b" ü.txt added +1 −0',
      "notes.txt modified +1 −1",
      "old.txt deleted +0 −1",
    ]);
    expect(await texts(page, "#changes :is(del, ins)")).toEqual([
      expect.stringMatching(/^\+<b>.*redacted.*<\/b>$/i),
      "-beta",
      "+BETA",
      "-old",
    ]);
    expect(markdownOf(p)).toMatch(/What changed\n\n.*\n- notes\.txt \(modified, \+1 −1\)\n- old\.txt \(deleted.*\n\n/);
  });

  test("mark undone attempts, and a step that failed on an earlier visit", async () => {
    const attempt = (word) => ({ summary: `Made it ${word}.`, write: { "notes.txt": `${word}\n` } });
    const { p, terminal } = play("attempts", { "attempt/change": [attempt("bad"), attempt("good")] });

    const page = await pageOf(p);

    expect(await texts(page, ".said")).toEqual(["attempt/change undone Made it bad.", "attempt/change Made it good."]);
    expect(await texts(page, ".call:has(.undone) b")).toEqual(["attempt/change", "attempt/test"]);
    expect(await texts(page, "#rounds summary:has(.undone) b")).toEqual(["attempt/test"]);
    expect(await texts(page, "#changes ins")).toEqual(["+good"]);
    expect(await page.locator("#path .g-earlier").count()).toBe(2);
    expect(await texts(page, "#path .step.fail")).toEqual([expect.stringMatching(/visit 1 · undone, failed: grep/)]);
    expect(terminal).toMatch(/✗ visit 1 +undone, failed[\s\S]*✓ test .*visit 2 \(1 earlier visit did not pass\)/);
    expect(markdownOf(p)).toMatch(
      /_\(undone\)_: Made it bad\.\n.*\*\*: Made it good\.[\s\S]*earlier visit\n\n- attempt failed/,
    );
  });

  test("mark only the item whose work was not merged", () => {
    const { p } = play("items", { "all/change": { summary: "Changed." } });

    expect(markdownOf(p)).toMatch(/all\\\[0\\\]\/change\*\*: Changed\.\n.*all\\\[1\\\]\/change\*\* _\(undone\)_/);
  });

  test.each([
    ["judge", { look: { findings: [finding("critical", "Wrong.")] } }, /look 1 critical finding/, false],
    ["claim", {}, /sure failed: One is not more\./, false],
    ["judge", { look: { findings: [finding("suggestion", "Maybe.")] } }, /^0 \S+ Nothing went wrong\.$/, true],
  ])("filter for what went wrong in %s", async (flow, answers, shown, isClean) => {
    const page = await pageOf(play(flow, answers).p);

    await page.getByLabel("What went wrong").check();

    const [text] = await texts(page, ".calls");
    expect(text).toMatch(shown);
    expect(text.includes("Nothing went wrong")).toBe(isClean);
  });

  test("call a deferred finding fixed once a later step has fixed it, and no other", async () => {
    const { p } = play("later", { look: { findings: [finding("warning", "Clumsy."), finding("warning", "Slow.")] } });

    const page = await pageOf(p);

    expect(await texts(page, "#rounds .findingStatus")).toEqual(["fixed at polish", "deferred", "fixed at polish"]);
    expect(markdownOf(p)).toContain("Clumsy. _(fixed at polish)_");
  });

  const STUCK = {
    look: { findings: [finding("critical", "The total is wrong.")] },
    "look/strategist": [
      { summary: "It rounds twice.", approach: "Keep cents as integers." },
      { summary: "The prices come rounded.", wall: "blocked" },
    ],
  };

  test("say first why a run halted, put advice beside its loop, and a fixer's word as a claim", async () => {
    const { p, terminal } = play("stuck", STUCK, "A long request. ".repeat(30));

    const page = await pageOf(p, { viewport: { width: 360, height: 640 } });

    const why = await page.getByText("The total is wrong.").first().boundingBox();
    expect(why.y + why.height).toBeLessThan(640);
    expect(await texts(page, "header h2")).toEqual([expect.stringMatching(/^Halted at look/)]);
    await unfold(page);
    expect(await texts(page, "#rounds .round")).toEqual([
      expect.stringMatching(/^Round 1/),
      expect.stringMatching(/^Round 2/),
      expect.stringMatching(/advice thinker It rounds twice\. Keep cents as integers\./),
      expect.stringMatching(/^Round 3/),
      expect.stringMatching(/ended it blocked thinker The prices come rounded\./),
    ]);
    expect((await texts(page, "#path .steps"))[0]).toContain("1 critical finding → the fixer claims 1 fixed");
    expect(terminal).toMatch(/round 2 .*\n.*thinker advises: Keep cents as integers\.\n.*round 3/);
    expect(markdownOf(p)).toContain("thinker confirms the blocker (blocked): The prices come rounded.");
  });

  test.each([
    ["stuck", ["Fix it"], 4],
    ["form", [], 1],
  ])("give commands for %s that run as they are pasted, and say what each does", async (flow, args, choices) => {
    const { p } = play(flow, STUCK, ...args);
    p.write("deep/file.txt", "");
    const page = await pageOf(p);
    await page.goto(pathToFileURL(p.json(["report"], { cwd: "deep" }).file).href);
    const commands = await page.locator("pre.command").allInnerTexts();
    const journal = p.read(p.journalFile());

    expect(await texts(page, "p:has(+ pre.command)")).toEqual(commands.map(() => expect.stringMatching(/to \w+ /i)));
    expect(commands).toHaveLength(choices + 1);
    for (const command of commands.slice(0, -1).reverse()) {
      p.write(p.journalFile(), journal);
      expect(p.exec("sh", ["-c", command]), command).toMatchObject({ exit: 0 });
    }
    expect(p.exec("sh", ["-c", commands.at(-1)]).stdout).toMatch(/^Run .* is (done|waiting)/);
  });
});
