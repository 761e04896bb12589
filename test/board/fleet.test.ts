import { renameSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { BROWSER, launchBrowser, texts } from "#support/browser.ts";
import { holding, TEMPORAL, Team } from "../fleet/support.ts";
import { startBoard } from "./support.ts";

if (!BROWSER || !TEMPORAL) process.stderr.write("Skipped the board's fleet test: it needs chromium and Temporal.\n");

const FILES = {
  ".opc/flows/ask.yaml": {
    inputs: { task: "string" },
    steps: [
      { id: "first", run: "echo early > early.txt" },
      { id: "go", ask: "Go on?" },
      { id: "work", agent: "coder", prompt: `DO: ${holding("finish")}` },
    ],
  },
};

test.skipIf(!BROWSER || !TEMPORAL)("the board shows a fleet's runs, and steers them", async () => {
  const team = new Team(FILES);
  await team.startServer();
  const [asking, spare] = [team.submit("ask", "Add coupons"), team.submit("ask", "Spare", "--subject", "PAY-2")];
  const [board, browser] = [await startBoard(team), await launchBrowser()];
  onTestFinished(async () => {
    await browser.close();
    await board.stop();
    await team.end();
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  page.on("dialog", (dialog) => dialog.accept());
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();

  await page.goto(board.url);
  await page.getByRole("link", { name: "PAY-2" }).click();
  await shows("h1", "ask is queued");
  await press("Stop the run");
  await shows("h1", "stopped");

  await page.goto(board.url);
  await team.readyWorker();
  await shows("#needs .wait", "Go on?");
  await page.getByRole("link", { name: "Add coupons" }).click();
  await shows("#changes ins", "+early");
  await page.getByText("Add a note").click();
  await page.getByLabel("Note for the agents").fill("Keep the flag");
  await press("Save the note");
  await shows("#told", "Noted.");
  await press("Pause");
  await shows("h1", "is paused");
  await press("Approve");
  await shows("#told", "Recorded at go: approve.");
  await press("Go on");
  await shows("#now", "coder is working");
  expect(await page.innerText("main")).not.toMatch(/idle|cut off/);
  team.write("../finish", "");
  await shows("h1", "ask is done");

  expect(await texts(page, "#decisions .tag")).toEqual(["note", "pause", "approve", "resume"]);
  expect(team.read("../prompts")).toContain("Keep the flag");
  expect(team.cards().map(({ run, status }) => [run, status])).toEqual([
    [asking, "done"],
    [spare, "stopped"],
  ]);

  renameSync(team.state, `${team.state}.gone`);
  await shows(".bar .problem", "The fleet's runs are not shown.");
});
