import { chromium } from "playwright-core";
import { findProgram } from "./programs.ts";

/** The machine's own browser, if it has one. None is ever downloaded. */
export const BROWSER = findProgram("chromium", "chromium-browser", "google-chrome");

export const launchBrowser = () => chromium.launch({ executablePath: BROWSER });
