/** This repository's own workflow, and what a checkout on macOS or Windows needs of its files. */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "#support/programs.ts";
import { REPOSITORY } from "#support/sandbox.ts";

test("actionlint accepts the workflow", ({ skip }) => {
  skip(!findProgram("actionlint"), "actionlint is not installed");
  const options = { cwd: REPOSITORY, encoding: "utf8" };
  expect(spawnSync("actionlint", [".github/workflows/quick-tests.yml"], options)).toMatchObject({
    status: 0,
    stdout: "",
  });
});

test("every file can be checked out where case is ignored, and on Windows", ({ skip }) => {
  skip(!existsSync(join(REPOSITORY, ".git")), "this is not a checkout");
  const names = execFileSync("git", ["ls-files", "-z"], { cwd: REPOSITORY, encoding: "utf8" }).split("\0");
  const refused = /[<>:"|?*\\]|[ .](\/|$)|(^|\/)(aux|con|nul|prn|com\d|lpt\d)([./]|$)/i;
  expect(names.filter((name) => refused.test(name))).toEqual([]);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(new Set(names).size);
});
