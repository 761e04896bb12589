import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { sep } from "node:path";
import { onTestFinished } from "vitest";
import { Sandbox, STARTER } from "./sandbox.ts";

/** A sandbox that holds only `files` and is removed when the test ends. */
export function folder(files = {}, options?) {
  const sandbox = new Sandbox(files, options);
  onTestFinished(() => sandbox.remove());
  return sandbox;
}

/** A committed opc project: the starter files, with `files` over them. */
export function project(files = {}, options?) {
  return folder({ ...STARTER, ...files }, options);
}

/** A hash of every file under the project root, by its path. git's own folder is left out. */
export function filesOf(sandbox) {
  const paths = readdirSync(sandbox.root, { recursive: true })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !/^\.git(\/|$)/.test(path));
  const hashOf = (file) =>
    statSync(file).isFile() ? createHash("sha256").update(readFileSync(file)).digest("hex") : "folder";
  return Object.fromEntries(paths.map((path) => [path, hashOf(sandbox.path(path))]));
}

const builds = new Map();

/** A `project` with its build. The same files are compiled only once in a test file. */
export function builtProject(files = {}, options?) {
  const key = JSON.stringify(files);
  if (builds.has(key)) return project({ ...files, ...builds.get(key) }, options);
  const sandbox = project(files, options);
  sandbox.must("build");
  if (options?.git !== false) sandbox.commit();
  const paths = Object.entries(filesOf(sandbox)).filter(
    ([path, hash]) => /^\.opc\/dist\//.test(path) && hash !== "folder",
  );
  builds.set(key, Object.fromEntries(paths.map(([path]) => [path, readFileSync(sandbox.path(path))])));
  return sandbox;
}
