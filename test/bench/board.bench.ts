import { cpSync } from "node:fs";
import { Run } from "#runtime/runs/run.ts";
import { runIds } from "#runtime/runs/store.ts";
import { BROWSER, launchBrowser } from "#support/browser.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";
import { startBoard } from "../board/support.ts";
import { FILES, pastRun } from "../views/audit/past-runs.ts";
import { type Figure, ratio } from "./measure.ts";

/** Every tenth run waits for a person, and the others are done. */
async function addRuns({ root }, amount) {
  for (let made = 0; made < amount; made++) await pastRun(root, made % 10 === 0 ? "poll" : "ship");
  for (const id of runIds(root).slice(-amount)) await (await Run.load(root, id)).save();
}

export default async function measure(): Promise<Figure[]> {
  if (!BROWSER) {
    console.log("  skipped: opening the board needs Chromium");
    return [];
  }
  const [few, many] = [new Sandbox({ ...STARTER, ...FILES }), new Sandbox()];
  const browser = await launchBrowser();
  try {
    few.must("build");
    await addRuns(few, 10);
    cpSync(few.path(".opc"), many.path(".opc"), { recursive: true });
    await addRuns(many, 990);
    const page = await browser.newPage();
    const untilPainted = (box, headline) => async () => {
      const board = await startBoard(box);
      try {
        await page.goto(board.url);
        await page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
        const shown = await page.innerText("h1");
        if (shown !== headline) throw new Error(`The board says "${shown}", and not "${headline}".`);
      } finally {
        await board.stop();
      }
    };
    const value = await ratio(untilPainted(many, "100 runs need you"), untilPainted(few, "1 run needs you"), 7);
    return [{ name: "from opc ui to its page in Chromium with 1,000 runs, against 10", value, unit: "x", atMost: 4 }];
  } finally {
    await browser.close();
    few.remove();
    many.remove();
  }
}
