import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";

test("npm start's demonstration fixes a failing test and refuses a force push, with no account", () => {
  const box = folder({}, { git: false });
  const args = [join(REPOSITORY, "examples/demo.ts")];

  const { exit, stdout, stderr } = box.exec(join(REPOSITORY, "node_modules/.bin/tsx"), args, {
    env: { TMPDIR: box.root },
  });

  expect(exit, stdout + stderr).toBe(0);
  const story = [
    "agents are scripted",
    "not ok 2",
    "passed after 1 fix",
    "\nok 2",
    "deny.*no-force-push",
    "opc run ship '",
  ];
  expect(stdout).toMatch(new RegExp(story.join(".*"), "s"));
});
