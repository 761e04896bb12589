import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { BROWSER, launchBrowser } from "#support/browser.ts";
import { LARGE_FLOW, largeRun } from "#support/large-run.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";
import { type Figure, ratio } from "./measure.ts";

export default async function measure(): Promise<Figure[]> {
  const box = new Sandbox({ ...STARTER, ...LARGE_FLOW });
  try {
    const [small, large] = [await largeRun(box, 10), await largeRun(box, 1000)];
    const pageOf = (id) => box.path(`.opc/runs/${id}/report.html`);
    const writing = await ratio(
      () => box.must("report", large),
      () => box.must("report", small),
    );
    return [
      { name: "opc report for 1,000 effects, against 10", value: writing, unit: "x", atMost: 4 },
      { name: "the page for 1,000 effects", value: statSync(pageOf(large)).size / 1e6, unit: "MB", atMost: 2 },
      ...(await opening(pageOf(large), pageOf(small))),
    ];
  } finally {
    box.remove();
  }
}

async function opening(large, small): Promise<Figure[]> {
  if (!BROWSER) {
    console.log("  skipped: opening the page needs Chromium");
    return [];
  }
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const untilPainted = (file) => async () => {
      await page.goto(pathToFileURL(file).href);
      await page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
    };
    const value = await ratio(untilPainted(large), untilPainted(small));
    return [{ name: "opening that page in Chromium, against the one for 10", value, unit: "x", atMost: 5 }];
  } finally {
    await browser.close();
  }
}
