import { rmSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readClaims } from "#runtime/claims/store.ts";
import { advance } from "#runtime/runs/advance.ts";
import { decide } from "#runtime/runs/decide.ts";
import { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { builtOnce, until } from "./support.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const BUILD = { id: "build", agent: "coder" };

const clone = builtOnce({
  ".opc/flows/nap.yaml": { limits: { time: "10m" }, steps: [{ id: "nap", wait: "3h" }, BUILD] },
  ".opc/flows/short.yaml": { steps: [{ wait: "300ms" }, { run: "echo x >> ../after" }] },
  ".opc/flows/both.yaml": { steps: [{ parallel: [{ wait: "3h" }, { id: "look", agent: "reader" }] }] },
  ".opc/flows/build.yaml": { steps: [BUILD] },
  ".opc/flows/impatient.yaml": { limits: { outage: 0 }, steps: [BUILD] },
  ".opc/flows/hang.yaml": { steps: [{ id: "ci", until: "sleep 100", timeout: "300ms" }] },
  ".opc/flows/ci.yaml": `
    steps:
      - id: ci
        until: echo x >> ../../polls; cat "$FILE"
        cwd: .opc
        env: { FILE: ../../state }
        every: 1ms
        output: { state: string }
    result: \${{ steps.ci.output.state }}`,
});

/** Gives a function that moves this process's clock. */
function fakeClock() {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  return (ms) => vi.setSystemTime(Date.now() + ms);
}

const minutesLeft = (run) => Math.round((Date.parse(stateOf(run).wakeAt) - Date.now()) / MINUTE);
const done = { answer: { reply: { summary: "Done." } } };
const once = (run, agent) => advance(run, { agents: async () => async () => agent(), sleep: false });

describe("a sleep", () => {
  test("keeps its work tree and its claim with no process, and does not count as time", async () => {
    const p = clone();
    const pass = fakeClock();
    const run = await p.open("nap", { subject: "PAY-1" });
    await advance(run);
    p.write(`.opc/runs/${run.id}/summary.json`, {
      ...p.summary(run.id),
      process: { ...p.summary(run.id).process, started: "0" },
    });
    pass(3 * HOUR - MINUTE);
    await expect(p.open("build")).rejects.toThrow(/is writing to this work tree.*It sleeps until/s);
    expect(readClaims(p.root)).toMatchObject([{ state: "held", minutesLeft: 31 }]);
    pass(2 * MINUTE);
    await once(run, () => done);
    expect([run.status, run.progress.used.timeMs < MINUTE]).toEqual(["done", true]);
  });

  test("lapses when nobody has come for half an hour after it", async () => {
    const p = clone();
    const pass = fakeClock();
    await advance(await p.open("nap"));
    pass(3 * HOUR + 31 * MINUTE);
    expect((await p.open("build")).status).toBe("working");
  });

  test("holds up no work beside it, even for `next --wait`", () => {
    const p = clone();
    p.json(["start", "both"]);
    const { work, wakeAt } = p.json(["next", "--wait"]);
    expect([work.length, wakeAt]).toEqual([1, undefined]);
    expect(p.submit(work[0])).toMatchObject({ status: "working", work: [], wakeAt: expect.any(String) });
    expect(p.opc(["status"]).stdout).toMatch(/is sleeping until.*sleeps until.*next --run \S+ --wait.*resume --due/s);
  });

  test("is skipped under a scenario", () => {
    const p = clone();
    expect(p.json(["run", "nap", ...p.scenario()]).status).toBe("done");
  });

  test.each(["next", "resume"])("keeps its length when the clock is set back before `%s`", async (command) => {
    const p = clone();
    const pass = fakeClock();
    const { id } = await p.open("nap");
    await advance(await Run.load(p.root, id));
    pass(-48 * HOUR);
    if (command === "resume") await (await Run.load(p.root, id)).takeOver({ way: "headless" });
    for (const _ of [1, 2]) await advance(await Run.load(p.root, id));
    const run = await Run.load(p.root, id);
    expect([minutesLeft(run), stateOf(run).notices]).toEqual([
      180,
      [expect.stringMatching(/clock was set back by (48h|47h 59m)/)],
    ]);
  });

  test("ends, with a notice, when the clock jumps past it in the foreground", async () => {
    const p = clone();
    const pass = fakeClock();
    const run = await p.open("nap");
    const sleeping = advance(run, { agents: async () => async () => done });
    await until(() => stateOf(run).wakeAt);
    pass(5 * HOUR);
    await sleeping;
    expect(stateOf(run)).toMatchObject({
      status: "done",
      notices: expect.arrayContaining([expect.stringMatching(/clock jumped forward by (5h|4h 59m)/)]),
    });
  });
});

describe("until", () => {
  test("is polled once by each command of a chat or of cron, and leaves no line for that", () => {
    const p = clone();
    const { run } = p.json(["start", "ci"]);
    p.json(["next"]);
    expect(p.opc(["resume", "--due"]).exit).toBe(0);
    const journal = p.read(p.journalFile());
    expect(p.opc(["resume", "--due"])).toMatchObject({ exit: 0, stdout: "", stderr: "" });
    expect([p.read("../polls"), p.read(p.journalFile())]).toEqual(["x\n".repeat(4), journal]);
    p.write("../state", { state: "green" });
    expect(p.json(["resume", "--due"]).runs).toMatchObject([{ run, status: "done", result: "green" }]);
    expect(p.opc(["status"]).stdout).toMatch(/What was checked\s+ci passed/);
  });

  test("has a last try, however late it is", async () => {
    const p = clone();
    const pass = fakeClock();
    const run = await p.open("ci");
    await advance(run);
    pass(9 * HOUR);
    p.write("../state", { state: "green" });
    await advance(run);
    expect(stateOf(run).result).toBe("green");
  });

  test("ends a try that hangs, and fails", async () => {
    const run = await clone().open("hang");
    await advance(run, { sleep: true });
    expect(run.waits).toMatchObject([
      { kind: "verdict", findings: [{ problem: expect.stringMatching(/within 300ms.*still running/) }] },
    ]);
  });
});

test("`resume --due` takes what is due or has lost its process, past a run that is damaged", async () => {
  const p = clone();
  const open = async (name, way) => {
    const run = await p.open(name, { mode: { way } });
    if (name !== "short" || way === "chat") await advance(run);
    return run.id;
  };
  const [damaged, due, , , alive] = [
    await open("short", "chat"),
    await open("short", "chat"),
    await open("nap", "chat"),
    await open("short", "scripted"),
    await open("short", "headless"),
  ];
  const dead = await open("short", "headless");
  p.write(`.opc/runs/${dead}/summary.json`, {
    ...p.summary(dead),
    process: { ...p.summary(alive).process, started: "0" },
  });
  rmSync(p.path(`.opc/runs/${damaged}/script.js`));
  await until(() => Date.parse(p.summary(due).wakeAt) < Date.now());

  expect(p.json(["resume", "--due"])).toMatchObject({
    exit: 1,
    runs: [{ run: damaged, error: { code: "damaged-run" } }, { run: due, status: "done" }, { run: dead }],
  });
});

describe("an outage", () => {
  const down = (outage = {}) => ({ answer: { unavailable: "It is down." }, outage });

  test("is slept through until the reset, as one call", async () => {
    const p = clone();
    const pass = fakeClock();
    const first = await p.open("build");
    await once(first, () => {
      pass(10 * MINUTE);
      return down({ resetAt: Date.now() + 4 * HOUR });
    });
    const run = await Run.load(p.root, first.id);
    await run.takeOver({ way: "headless" });
    await once(run, () => done);
    expect([run.status, stateOf(run).work, minutesLeft(run)]).toEqual(["working", [], 240]);
    pass(4 * HOUR + MINUTE);
    await once(run, () => done);
    expect([run.status, run.progress.used.agents, run.progress.used.timeMs < MINUTE]).toEqual(["done", 1, true]);
  });

  test("is tried less and less often, and halts after six hours", async () => {
    const pass = fakeClock();
    const run = await clone().open("build");
    const pauses = [];
    for (await once(run, down); run.status === "working"; await once(run, down)) {
      pauses.push(minutesLeft(run));
      pass(Date.parse(stateOf(run).wakeAt) - Date.now());
    }
    expect([pauses.slice(0, 6), pauses.reduce((sum, pause) => sum + pause)]).toEqual([[1, 2, 5, 10, 15, 15], 360]);
    expect(run.waits[0].reason).toMatch(/It is down.*6h.*limits\.outage/s);
    await decide(run, { choice: "retry" });
    await once(run, down);
    expect(minutesLeft(run)).toBe(1);
  });

  test.each([
    ["build", { resetAt: Date.now() + 72 * HOUR }],
    ["impatient", {}],
  ])("halts %s at once where sleeping is of no use", async (flow, outage) => {
    const run = await clone().open(flow);
    await once(run, () => down(outage));
    expect(run.waits).toMatchObject([{ kind: "blocked", reason: expect.stringContaining("It is down.") }]);
  });

  test("does not hold up another host", async () => {
    const run = await clone().open("build", { mode: { way: "headless", host: "claude" } });
    await once(run, down);
    await run.takeOver({ way: "headless", host: "codex" });
    expect(stateOf(run).work).toHaveLength(1);
  });
});
