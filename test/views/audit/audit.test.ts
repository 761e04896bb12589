import { afterEach, expect, test, vi } from "vitest";
import { logDenial } from "#hooks/denials.ts";
import { Run } from "#runtime/runs/run.ts";
import { builtOnce, finding } from "../../runtime/support.ts";
import { exits, FILES, finds, pastRun } from "./past-runs.ts";

const clone = builtOnce(FILES);
const on = (time) => vi.setSystemTime(time);
afterEach(() => vi.useRealTimers());

const deny = (root, rule, action = "deny") => logDenial(root, { host: "claude", policy: "safety", rule, action });
const STALLS = { "check/tests": [exits(1)] };

test("counts completion, rounds, findings, stalls, skips, denials and cost, by week", async () => {
  const project = clone();
  const { root } = project;
  // A Sunday night and the Monday after it.
  on("2026-03-08T23:59:00Z");
  await pastRun(root, "ship", { cost: 0.25 });
  const lasting = finding("warning", "It misleads");
  const answers = { "check/code/reader": [finds(lasting, finding("critical", "It crashes")), finds(lasting), finds()] };
  await pastRun(root, "ship", { answers, cost: 0.25 });
  deny(root, "no-force-push");
  on("2026-03-09T00:01:00Z");
  const skipped = await pastRun(root, "ship", {
    answers: { ...STALLS, "check?": [{ choice: "skip", note: "Flaky" }] },
  });
  await pastRun(root, "ship", { answers: STALLS });
  await (await Run.load(root, await pastRun(root, "poll"))).stop();
  on("2026-03-17T12:00:00Z");
  deny(root, "no-force-push");
  deny(root, "publish", "ask");

  const audit = project.json(["audit"]);
  expect(audit).toMatchObject({
    exit: 0,
    total: { runs: 5, done: 3, failed: 0, stopped: 1, unfinished: 1, agents: 16, cost: 3, unpriced: 4 },
    weeks: [
      { name: "2026-03-02", runs: 2, done: 2, stalls: 0, skips: 0, denials: 1, cost: 3 },
      { name: "2026-03-09", runs: 3, done: 1, stalls: 2, skips: 1, denials: 0, cost: 0 },
      { name: "2026-03-16", runs: 0, denials: 2 },
    ],
    flows: [
      { name: "ship", runs: 4 },
      { name: "poll", runs: 1 },
    ],
    gates: [{ name: "ready", visits: 4, passed: 2, passedFirst: 1, rounds: 8, mostRounds: 3 }],
    checks: [{ name: "ready/tests", judgings: 8, critical: 2 }],
    roles: [
      { name: "reader", judgings: 4, critical: 1, warning: 1, agents: 4, cost: 1 },
      { name: "coder", judgings: 0, agents: 8 },
      { name: "thinker", judgings: 4, critical: 0, warning: 0 },
    ],
    stalls: [{ name: "ship/check", stalls: 2 }],
    skips: [{ run: skipped, address: "check", by: "ci", reason: "Flaky", security: false }],
    denials: [
      { name: "safety/no-force-push", denied: 2, asked: 0 },
      { name: "safety/publish", denied: 0, asked: 1 },
    ],
  });

  const { stdout } = project.opc(["audit"], { cwd: ".opc" });
  expect(stdout).toContain("5 runs: 3 done, 1 stopped, 1 unfinished.");
  expect(stdout).toMatch(/ready +4 +25% +50% +2\.0 +3\n/);
  expect(stdout).toContain("The cost leaves out 4 agent calls");
  expect(project.json(["audit", "--since", "2026-03-09"]).total).toMatchObject({ runs: 3, denials: 2 });
});

test("does not take an option called skip for a skip, or a check that could not run for a finding", async () => {
  const project = clone();
  await pastRun(project.root, "poll", { answers: { "vote?": [{ choice: "skip" }] } });
  await pastRun(project.root, "ship", { answers: { "check/tests": [exits(127)] } });
  expect(project.json(["audit"])).toMatchObject({ total: { done: 1, unfinished: 1 }, skips: [], checks: [] });
});

test("says what to do when there is nothing to count", async () => {
  const project = clone();
  expect(project.opc(["audit"])).toMatchObject({ exit: 0, stdout: expect.stringMatching(/no runs to audit.* run`/) });

  expect(project.opc(["gate", "ready", "--waive", "Trying it"]).exit).toBe(0);
  await pastRun(project.root, "ready");
  await pastRun(project.root, "ship", { way: "scripted" });
  expect(project.opc(["audit"]).stdout).toMatch(/no runs to audit.*1 run that a scenario answered. Add --scripted/s);
  expect(project.json(["audit", "--scripted"])).toMatchObject({ total: { runs: 1 }, leftOut: 0 });
});

test("names a damaged run, counts the rest, and keeps outside text from driving the terminal", async () => {
  const project = clone();
  const damaged = await pastRun(project.root, "ship");
  const journal = project.journalFile(damaged);
  project.write(journal, project.read(journal).replace("Done.", "Gone."));
  await pastRun(project.root, "ship", { answers: { ...STALLS, "check?": [{ choice: "skip", note: "\u001b[2J\nx" }] } });
  project.write(".opc/runs/.denials.jsonl", '{"format":1,"at":"yesterday"}\nnull\n{"form');

  expect(project.json(["audit"])).toMatchObject({
    exit: 0,
    total: { runs: 1, denials: 0 },
    unreadable: [{ run: damaged, error: { code: "damaged-run" } }],
  });
  const { stdout } = project.opc(["audit"]);
  expect(stdout).toContain(`Run ${damaged} is damaged`);
  expect(stdout).toContain("by ci: \\u{1b}[2J x");
});

test.each(["last week", "2026-02-30"])("refuses %s as a day", (day) => {
  expect(clone().json(["audit", "--since", day])).toMatchObject({
    exit: 2,
    error: { message: expect.stringContaining("YYYY-MM-DD") },
  });
});
