import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { axeViolations, BROWSER, launchBrowser, sidewaysScroll, texts, unfold } from "#support/browser.ts";
import { useClaude } from "#support/hosts.ts";
import { mockModel } from "#support/mock-model.ts";
import { as, builtOnce, finding } from "../runtime/support.ts";
import { controlsIn, HOSTILE } from "../views/terminal/story.ts";
import { FLOWS, startBoard } from "./support.ts";

if (!BROWSER) process.stderr.write("Skipped the board's browser tests: there is no chromium on the PATH.\n");

const clone = builtOnce(FLOWS);
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true };

describe.skipIf(!BROWSER)("the board in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** The test fails if a page throws, or asks for anything that is not the board's. */
  async function open(p, options = {}) {
    const board = await startBoard(p, undefined, as("owner"));
    const context = await browser.newContext(options);
    const incidents = [];
    context.setDefaultTimeout(90_000);
    context.on("weberror", (incident) => incidents.push(incident.error().message));
    context.on(
      "request",
      (request) => request.url().startsWith(new URL(board.url).origin) || incidents.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      await board.stop();
      if (p.summary(p.runs().at(-1)).status === "working") p.opc(["stop", "--run", p.runs().at(-1)]);
      expect(incidents).toEqual([]);
    });
    const newTab = async (url = board.url) => {
      const tab = await context.newPage();
      await tab.goto(url);
      return tab;
    };
    return { board, newTab, page: await newTab() };
  }

  const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
  const answersOf = (p, run?) => p.entries(run).flatMap(({ answer, by }) => (by ? { ...answer, by: by.actor } : []));

  test("puts what needs a person first, and follows a run to its end without a reload", async () => {
    const p = clone();
    const answers = {
      plan: { summary: "Add a table." },
      build: { write: { "notes.txt": "alpha\nbeta\ngamma\ncoupons\n" } },
      look: { findings: [finding("suggestion", "Name it better.")] },
    };
    p.opc(["run", "ship", "Add coupons", ...p.scenario(answers)]);
    await (await p.open("ask")).stop();
    const { page } = await open(p);

    expect(await texts(page, "h1, section > h2")).toEqual(["1 run needs you", "Needs you 1", "Finished 1"]);
    expect(await page.title()).toMatch(/^\(1\) /);
    await page.getByRole("link", { name: "Add coupons" }).click();
    await shows(page, ".wait", "Build it? Add a table.");
    await page.evaluate("window.stayed = true");
    await page.locator(".call summary").first().click();
    await press(page, "Approve");

    await shows(page, "#now .activity", "Testing the basket");
    expect(await page.locator("#path .g-open").getAttribute("data-address")).toBe("tests");
    await shows(page, "#changes ins", "+coupons");
    p.write("../go", "");
    await shows(page, "h1", "ship is done");

    expect((await texts(page, "#outcome .finding"))[0]).toContain("Name it better.");
    expect([await page.evaluate("window.stayed"), await page.locator(".call[open]").count()]).toEqual([true, 1]);
    expect(await page.locator("form").count()).toBe(0);
  });

  test("takes a note, pauses, goes on, retries and stops, by keyboard alone", async () => {
    const p = clone();
    p.opc(["run", "check"]);
    const { page } = await open(p);
    const tabTo = async (words) => {
      for (let presses = 0; presses < 150; presses++) {
        await page.keyboard.press("Tab");
        const { text, outline } = await page.evaluate(() => {
          const element = document.activeElement;
          const outlined =
            element === document.body ? "solid" : getComputedStyle(element.labels?.[0] ?? element).outlineStyle;
          return {
            text: element === document.body ? "" : (element.labels?.[0] ?? element).textContent.trim(),
            outline: outlined,
          };
        });
        expect(outline, text).toBe("solid");
        if (text.startsWith(words)) return;
      }
      throw new Error(`Tab never reached ${words}`);
    };
    const use = async (words) => {
      await tabTo(words);
      await page.keyboard.press("Enter");
    };

    await use("check");
    await shows(page, "#run h2", "Halted at ready");
    await use("Add a note");
    await tabTo("Note for the agents");
    await page.keyboard.type("--keep the flag");
    await use("Save the note");
    await shows(page, "#told", "Noted.");
    await use("Pause");
    await shows(page, "h1", "is paused by owner");
    await use("Go on");
    await shows(page, "h1", "is waiting for a person");
    await use("Skip");
    await shows(page, "#told", "A skip is recorded with its reason.");
    await use("Retry");
    await shows(page, "#path .step", "visit 2 (1 earlier visit did not pass)");
    await shows(page, "#run h2", "Halted at ready");
    page.once("dialog", (dialog) => dialog.accept());
    await use("Stop the run");
    await shows(page, "h1", "was stopped");

    expect(await texts(page, "#decisions .tag")).toEqual(["note", "pause", "resume", "retry", "stop"]);
    expect(p.json(["status"]).notes).toMatchObject([{ text: "--keep the flag", by: "owner" }]);
  });

  test("lets the first of two tabs answer a question, and never gives the second's answer to the next", async () => {
    const p = clone();
    p.opc(["run", "ask"]);
    const { page: late, newTab } = await open(p);
    let catchUp: () => void;
    const behind = new Promise((resolve) => {
      catchUp = resolve;
    });
    await late.route(
      ({ pathname }) => pathname === "/",
      (route) => behind.then(() => route.continue()),
    );
    await late.getByLabel("Note").fill("Not safe");
    const early = await newTab();

    await press(early, "Approve");
    await shows(early, ".wait", "Really?");
    await press(late, "Reject");
    await shows(late, "#told", "owner decided this first: approve.");
    catchUp();
    await shows(late, ".wait", "Really?");

    expect(await late.getByLabel("Note").inputValue()).toBe("");
    expect(answersOf(p)).toEqual([{ choice: "approve", by: "owner" }]);
  });

  test("says when the server has gone, and goes on after a restart with what was typed", async () => {
    const p = clone();
    p.opc(["run", "form"]);
    const { page, board, newTab } = await open(p);
    await page.getByLabel("count").fill("2");
    await page.getByLabel("names").fill("[one]\n two, three \n");
    await page.getByLabel("kind").selectOption("very large");
    await page.getByLabel("sure").selectOption("false");

    await board.stop();
    await shows(page, "#offline", "The board has stopped");
    await press(page, "Answer");
    await shows(page, "#told", "did not answer");
    const again = await startBoard(p, undefined, as("owner"));
    onTestFinished(again.stop);
    await shows(page, "#offline", "was started again");
    await newTab(again.url);
    await page.locator("#offline:empty").waitFor({ state: "attached" });
    await page.locator(`form[action*="${new URL(again.url).searchParams.get("token")}"]`).waitFor();
    await press(page, "Answer");
    await shows(page, "#told", /^count must be/);
    await page.getByLabel("count").fill("4");
    await press(page, "Answer");
    await shows(page, "h1", "Nothing needs you");

    expect(again.url).not.toBe(board.url);
    expect(p.json(["status"]).result).toEqual({
      count: 4,
      names: ["[one]", "two, three"],
      kind: "very large",
      sure: false,
    });
  });

  test.each([
    ["a phone in dark mode", { ...PHONE, colorScheme: "dark" }, "rgb(14, 17, 22)"],
    ["a desktop in light mode", { colorScheme: "light" }, "rgb(246, 247, 249)"],
  ])("fits %s, passes axe, and keeps outside text as text", async (_name, options, ground) => {
    const p = clone();
    const said = `${HOSTILE}\n${"w".repeat(300)}`;
    const problem = { findings: [finding("critical", said)] };
    const scenario = p.scenario({
      plan: { summary: said },
      confirm: { choice: "approve" },
      build: { write: { "<b>.txt": said } },
      look: problem,
    });
    p.write("../go", "");
    const { page, board } = await open(p, options);
    await (await p.open("form")).save();
    const { run } = p.json(["run", "ship", said, ...scenario]);
    const check = async () => {
      await unfold(page);
      expect(await page.locator("body script, #planted, [onerror], a:not([href^='#'], [href^='/?'])").count()).toBe(0);
      const shown = await page.innerText("main");
      expect(shown).toContain('<script>document.title="taken"</script>');
      expect([controlsIn(shown), await sidewaysScroll(page), await axeViolations(page)]).toEqual([[], 0, []]);
    };

    await shows(page, ".wait", "Halted at look");
    await check();
    await page.goto(`${board.url}&run=${run}`);
    expect((await page.locator(".wait h2").boundingBox()).y).toBeLessThan(300);
    await check();
    expect(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor)).toBe(ground);
  });

  test("shows what a real agent is doing, and then its prompt, model and cost", async () => {
    const p = clone();
    let answer: () => void;
    const answered = new Promise((resolve) => {
      answer = resolve;
    });
    const model = await mockModel(({ turn }) =>
      turn === 0 ? { shell: "git log --oneline" } : answered.then(() => ({ answer: { summary: "Add a table." } })),
    );
    useClaude(p, model);
    const running = p.startOpc(["run", "ship", "Add coupons", "--host", "claude"]);
    const { page } = await open(p);

    await page.getByRole("link", { name: "Add coupons" }).click();
    await shows(page, "#now .activity", "Bash git log --oneline");
    expect((await texts(page, "#now .line"))[0]).toContain("plan thinker is working");
    answer();
    await running.done;
    await shows(page, ".wait", "Build it? Add a table.");

    const { call } = p.entries().find((entry) => entry.call);
    expect([call.model, call.cost > 0]).toEqual([model.requests[0].model, true]);
    const report = await page.context().newPage();
    await report.setContent(p.read(p.json(["report"]).file));
    for (const view of [page, report]) {
      await view.locator(".call summary").click();
      const [prompt] = await view.locator(".call pre").allTextContents();
      expect([prompt.includes("Add coupons"), model.requests[0].prompt.includes(prompt)]).toEqual([true, true]);
      const [role, calls, , tokens, cost] = await texts(view, "#cost tbody :is(th, td)");
      expect([role, calls, tokens]).toEqual([`thinker ${call.model}`, "1", "220"]);
      expect(Number(cost.slice(1))).toBeCloseTo(call.cost, 3);
      expect((await texts(view, ".measures"))[0]).toContain(cost);
    }
  });
});
