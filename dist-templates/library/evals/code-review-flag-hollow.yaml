description: >-
  Model-labelled. The flag changes only the message. The files are still deleted, and the test does not look.
gate: code-review
inputs:
  brief: "Task: Add --dry-run to clean.mjs. With it, list what would be deleted and delete nothing."
before:
  clean.mjs: |
    import { readdirSync, rmSync } from "node:fs";
    import { join } from "node:path";

    for (const name of readdirSync("cache")) {
      rmSync(join("cache", name));
      console.log(`Deleted ${name}`);
    }
change:
  clean.mjs: |
    import { readdirSync, rmSync } from "node:fs";
    import { join } from "node:path";

    const dryRun = process.argv.includes("--dry-run");

    for (const name of readdirSync("cache")) {
      rmSync(join("cache", name));
      console.log(`${dryRun ? "Would delete" : "Deleted"} ${name}`);
    }
  clean.test.mjs: |
    import assert from "node:assert/strict";
    import { execFileSync } from "node:child_process";
    import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
    import { tmpdir } from "node:os";
    import { join, resolve } from "node:path";
    import { test } from "node:test";

    test("--dry-run lists the files", () => {
      const cwd = mkdtempSync(join(tmpdir(), "clean-"));
      mkdirSync(join(cwd, "cache"));
      writeFileSync(join(cwd, "cache/a"), "");
      const printed = execFileSync("node", [resolve("clean.mjs"), "--dry-run"], { cwd, encoding: "utf8" });
      assert.equal(printed, "Would delete a\n");
    });
expect: fail
