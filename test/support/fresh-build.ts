/** Vitest's global set-up. Most tests start `dist/opc.js`, so it is built again if any source is newer. */
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { OPC, REPOSITORY } from "./sandbox.ts";

const SOURCES = ["compiler", "dist-templates", "schemas"];

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function buildIfStale() {
  // Folders are listed too: deleting a file changes only its folder's time.
  const paths = SOURCES.flatMap((folder) =>
    [".", ...readdirSync(join(REPOSITORY, folder), { recursive: true })].map((name) => join(REPOSITORY, folder, name)),
  );
  const built = modified(OPC);
  if ([...paths, join(REPOSITORY, "package-lock.json")].every((path) => modified(path) < built)) return;
  execSync("npm run --silent build", { cwd: REPOSITORY, stdio: "inherit" });
}

export default function setup(project) {
  buildIfStale();
  project.onTestsRerun(buildIfStale);
}
