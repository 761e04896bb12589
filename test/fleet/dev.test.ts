import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";
import { isAlive } from "#system/processes.ts";
import { PACKAGES, TEMPORAL } from "./support.ts";

test.skipIf(!TEMPORAL)("`opc fleet dev` runs the monorepo example's batch, and Ctrl-C ends all of it", async () => {
  const example = folder();
  cpSync(join(REPOSITORY, "examples/monorepo"), example.root, { recursive: true });
  example.commit();
  Object.assign(example.env, { NODE_PATH: PACKAGES, PATH: `${example.env.PATH}:${dirname(TEMPORAL)}` });
  const dev = example.startOpc(["fleet", "dev", "--workers", "2"]);
  onTestFinished(async () => void (dev.child.kill("SIGINT") && (await dev.done)));
  const said = await Promise.race([
    new Promise((ready) => dev.child.stdout.once("data", ready)),
    dev.done.then(({ stderr }) => stderr),
  ]);
  expect(said).toContain("The fleet is ready: 2 workers");

  const { runs } = example.json([
    "fleet",
    "submit",
    "migrate",
    "--each",
    "packages.jsonl",
    "--scenario",
    ".opc/tests/demo.yaml",
  ]);
  const ended = runs.map(({ run }) => example.json(["status", "--watch", "--run", run]));
  expect(ended.map(({ subject, status, used }) => [subject, status, used.agents])).toEqual([
    ["money", "done", 0],
    ["cart", "done", 0],
    ["mail", "done", 1],
  ]);

  process.kill(-dev.child.pid, "SIGINT");
  const { exit, stderr } = await dev.done;
  expect([exit, isAlive(JSON.parse(example.read(".opc/runs/.fleet/dev.json")).server)]).toEqual([0, false]);
  expect(stderr.match(/handing the runs back/g)).toHaveLength(2);
  expect(example.must("fleet", "status").stdout).toContain("3 runs: 3 done.");

  example.git("merge", "--no-edit", ...runs.map(({ run }) => `opc/${run}`));
  expect(example.git("grep", "--count", "slice(", "--", "packages").split("\n")).toHaveLength(4);
  expect(
    example.exec(process.execPath, ["--test", "packages/cart/index.check.mjs", "packages/mail/index.check.mjs"]).exit,
  ).toBe(0);
});
