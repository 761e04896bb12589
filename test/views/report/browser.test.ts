import { symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { axeViolations, BROWSER, launchBrowser, sidewaysScroll, texts, unfold } from "#support/browser.ts";
import { LARGE_FLOW, largeRun } from "#support/large-run.ts";
import { Sandbox } from "#support/sandbox.ts";
import { controlsIn, HOSTILE, playStory, STORY } from "../terminal/story.ts";

if (!BROWSER) process.stderr.write("Skipped the report's browser tests: there is no chromium on the PATH.\n");

describe.skipIf(!BROWSER)("the report in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  let box: Sandbox;

  beforeAll(async () => {
    box = new Sandbox({ ...STORY, ...LARGE_FLOW });
    playStory(box);
    box.must("report", "--out", "../story.html");
    browser = await launchBrowser();
  });
  afterAll(async () => {
    await browser?.close();
    box.remove();
  });

  /** Opens a page without a network. The test fails if it asks for anything else, or the browser complains. */
  async function open(name, options = {}) {
    const page = await browser.newPage({ offline: true, ...options });
    const address = pathToFileURL(box.path(`../${name}.html`)).href;
    const incidents = [];
    page.on("request", (request) => request.url() !== address && incidents.push(request.url()));
    page.on("console", (message) => incidents.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(incidents).toEqual([]);
    });
    await page.goto(address);
    return page;
  }

  test("tells the outcome first, and then the whole run", async () => {
    const page = await open("story");

    expect(await texts(page, "h1")).toEqual(["ship is done, with 1 step skipped and 1 critical finding open"]);
    expect(await texts(page, "h2")).toEqual([
      "Outcome",
      "Changes",
      "Path",
      "Timeline",
      "Rounds",
      "Artifacts",
      "Decisions",
      "Cost",
    ]);
    expect((await texts(page, "#outcome"))[0]).toMatch(
      /What was done.*Added coupons\..*What was checked.*verify passed after 2 fixes.*What is open.*It has no browser\..*No browser here.*Refunds/,
    );
    expect(await page.locator("#path .g-happened").allTextContents()).toEqual([
      ...["pass", "pass", "pass", "pass, 2 fixes"],
      ...["a step was skipped", "pass", "fail, skipped"],
    ]);
    // Only the route back from the question was not taken.
    expect(await page.locator("#path .g-arrow:not(.g-taken)").count()).toBe(1);
    expect(await texts(page, "#rounds .finding .tags")).toEqual([
      "critical verify/tests gone in round 2",
      "critical thinker notes.txt:1 gone in round 3",
      "warning reader notes.txt:1 gone in round 3",
      "suggestion reader notes.txt:1 open",
      "critical screens/browsers open, skipped by a person",
    ]);
    expect((await texts(page, "#rounds .finding"))[1]).toContain("Reported as fixed: The code is bound.");
    expect((await texts(page, "#decisions"))[0]).toMatch(
      /approve confirm by owner.*skip screens\/browsers by owner.*Debt open step screens\/browsers of ship/,
    );
    expect(await texts(page, "#cost tr :is(th, td):nth-child(-n+2)")).toEqual([
      "ROLE",
      "CALLS",
      "thinker",
      "3",
      "coder",
      "3",
      "reader",
      "2",
      "All",
      "8",
    ]);
  });

  test("can be used by keyboard alone", async () => {
    const page = await open("story");
    const tabTo = async (words) => {
      for (let presses = 0; presses < 100; presses++) {
        await page.keyboard.press("Tab");
        const focused = await page.$eval(":focus", (element) => ({
          text: (element.labels?.[0] ?? element).textContent.trim(),
          outline: getComputedStyle(element.labels?.[0] ?? element).outlineStyle,
        }));
        expect(focused.outline, focused.text).toBe("solid");
        if (focused.text.startsWith(words)) return;
      }
      throw new Error(`Tab never reached ${words}`);
    };
    const log = page.locator("#timeline pre", { hasText: /^FAIL adds a coupon/ });
    const picture = page.locator("#artifacts img");

    await tabTo("Timeline");
    await page.keyboard.press("Enter");
    await tabTo("All");
    await page.keyboard.press("ArrowLeft");
    expect(await texts(page, ".call:visible b")).toEqual([
      "verify/tests",
      "verify/code/reader",
      "verify/code/thinker",
      "screens/browsers",
    ]);

    expect(await log.isVisible()).toBe(false);
    await tabTo("verify/tests");
    await page.keyboard.press("Enter");
    expect(await log.isVisible()).toBe(true);

    const thumbnail = await picture.boundingBox();
    await tabTo("checkout.png");
    await page.keyboard.press("Space");
    expect((await picture.boundingBox()).width).toBeGreaterThan(thumbnail.width);
    expect(await picture.evaluate((image) => image.naturalWidth)).toBe(2);
  });

  test("shows an agent's prompt and answer on demand", async () => {
    const page = await open("story");

    await page.locator(".call summary").first().click();

    expect(await texts(page, ".call pre:visible")).toEqual([
      expect.stringMatching(/Think it over\..*Add coupons/),
      "Add a table of coupons.",
    ]);
  });

  test.each([
    ["light", true],
    ["dark", false],
  ])("has text that can be read in %s mode", async (colorScheme, isBright) => {
    const page = await open("story", { colorScheme });
    await unfold(page);

    const { ground, faint } = await page.evaluate(measureContrast);

    expect([ground > 0.5, faint]).toEqual([isBright, []]);
  });

  test.each(["light", "dark"])("has nothing that axe objects to in %s mode", async (colorScheme) => {
    const page = await open("story", { colorScheme });
    await unfold(page);

    expect(await axeViolations(page)).toEqual([]);
  });

  test("prints all of it, whatever is folded or filtered", async () => {
    const page = await open("story");
    await page.getByLabel("What went wrong").check();
    const hidden = () =>
      page.$$eval(
        "main :is(pre, .finding, summary, img)",
        (all) => all.filter((one) => !one.checkVisibility() || one.scrollHeight > one.clientHeight + 1).length,
      );
    expect(await hidden()).toBeGreaterThan(20);

    await page.emulateMedia({ media: "print" });

    expect(await hidden()).toBe(0);
    expect((await page.locator(".call summary").first().boundingBox()).height).toBeLessThan(80);
  });

  test("fits a phone, with everything unfolded", async () => {
    const page = await open("story", { viewport: { width: 360, height: 640 }, isMobile: true });
    await unfold(page);

    expect(await sidewaysScroll(page)).toBe(0);
    expect(await page.$eval("figure", (figure) => figure.scrollWidth - figure.clientWidth)).toBe(0);
  });

  test("keeps outside text as text, and follows no link among the artifacts", async () => {
    const more = `${HOSTILE}\n${"w".repeat(300)}`;
    playStory(box, more);
    const { run } = box.json(["status"]);
    const artifacts = `.opc/runs/${run}/artifacts`;
    box.write(`${artifacts}/"><img id="planted" src="x">.svg`, '<svg id="planted" onload="document.title=1"/>');
    box.write("../private.txt", "Not for the page");
    symlinkSync(box.path("../private.txt"), box.path(`${artifacts}/link.txt`));
    box.must("report", "--out", "../hostile.html");

    const page = await open("hostile", { viewport: { width: 360, height: 640 } });
    await unfold(page);

    expect(await page.locator("script, #planted, [onerror], [onload], a:not([href^='#'])").count()).toBe(0);
    expect(await page.title()).toMatch(/^ship is done/);
    for (const part of ["header", "#outcome", "#path", "#timeline", "#rounds", "#decisions"]) {
      expect(await page.innerText(part), part).toContain('<script>document.title="taken"</script>');
    }
    const shown = await page.innerText("body");
    expect([controlsIn(shown), shown.includes("Not for the page")]).toEqual([[], false]);
    expect(await sidewaysScroll(page)).toBe(0);
  });

  test("holds 1,000 effects with long answers, lays out few of them, and reaches the last", async () => {
    const run = await largeRun(box, 1000, `Began. ${"Worked on. ".repeat(1000)}Ended.`);
    box.must("report", run, "--out", "../large.html");
    const page = await open("large");

    const laidOut = await page.$$eval("body *", (all) => all.filter((element) => element.checkVisibility()).length);
    expect([await page.locator(".call").count(), laidOut < 2000]).toEqual([1000, true]);

    await page.locator("#timeline .group > summary", { hasText: "901 to 1,000" }).click();
    const last = page.locator(".call").last();
    await last.locator("summary").click();
    expect(await last.innerText()).toMatch(/all\[999\]\/build[\s\S]*Began\.[\s\S]*characters left out[\s\S]*Ended\./);
  });
});

/** Runs in the page. Gives the luminance of its ground, and the texts that fall short of WCAG's 4.5 to 1. */
function measureContrast() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(
      (part) => ((part / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const grounds = (element) =>
    element ? [...grounds(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  const faint = [...document.querySelectorAll("body :not(style)")].filter((element) => {
    if (![...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) return false;
    const { color, fill } = getComputedStyle(element);
    const [low, high] = [luminance(grounds(element)), luminance([element.closest("svg") ? fill : color])].sort(
      (one, other) => one - other,
    );
    return (high + 0.05) / (low + 0.05) < 4.5;
  });
  return { ground: luminance(grounds(document.body)), faint: faint.map(({ outerHTML }) => outerHTML) };
}
