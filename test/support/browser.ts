import axe from "axe-core";
import { chromium } from "playwright-core";
import { findProgram } from "./programs.ts";

/** The machine's own browser, if it has one. None is ever downloaded. */
export const BROWSER = findProgram("chromium", "chromium-browser", "google-chrome");

export const launchBrowser = () => chromium.launch({ executablePath: BROWSER });

export const unfold = (page) =>
  page.$$eval("details", (all) => {
    for (const details of all) details.open = true;
  });

export const texts = async (page, selector) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

export const sidewaysScroll = (page) => page.$eval("html", (html) => html.scrollWidth - html.clientWidth);

/** Each rule of axe that the page breaks, with the elements that do. */
export async function axeViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 200)).join(" ")}`);
}

/** The environment in which `opc page` uses that browser, and it can reach nothing but this machine. */
export function offlineBrowser(sandbox) {
  const rules = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  sandbox.addProgram("offline-browser", `exec "${BROWSER}" --host-resolver-rules="${rules}" "$@"`);
  return { OPC_BROWSER: "offline-browser" };
}
