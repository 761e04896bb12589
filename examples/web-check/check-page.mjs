// Opens BASE_URL in Chromium, lets its script run, and checks the total that it shows.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const EXPECTED = "13.00";

const browser = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((file) => existsSync(file));
if (!browser) {
  console.error("Chromium is not on PATH.");
  // As for any missing program: the step is blocked, and no fixer is called.
  process.exit(127);
}

const profile = mkdtempSync(join(tmpdir(), "web-check-"));
const flags = [
  "--headless",
  "--disable-gpu",
  "--no-first-run",
  `--user-data-dir=${profile}`,
  // It needs nothing but the server on this machine.
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  "--virtual-time-budget=5000",
  "--dump-dom",
];
const { status, stdout, stderr } = spawnSync(browser, [...flags, process.env.BASE_URL], { encoding: "utf8" });
rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
if (status !== 0) {
  console.error(`Chromium could not open the page.\n${stderr}`);
  process.exit(126);
}

const total = /<output id="total">(.*?)<\/output>/.exec(stdout)?.[1];
if (total !== EXPECTED) {
  console.log(`The total should be ${EXPECTED}, but the page shows ${total ? `"${total}"` : "none"}.`);
  process.exitCode = 1;
}
