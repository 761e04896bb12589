import { describe, expect, test } from "vitest";
import { as, builtOnce, until } from "./support.ts";

const flow = (steps, more = {}) => ({ description: "A test.", steps, ...more });
const project = builtOnce({
  ".opc/flows/two.yaml": flow([
    { id: "plan", agent: "reader" },
    { id: "mark", run: 'touch "$HOME/marked"' },
    { id: "build", agent: "coder" },
  ]),
  ".opc/flows/slow.yaml": flow([
    { id: "first", run: 'touch "$HOME/began"; until test -e "$HOME/go"; do sleep 0.05; done' },
    { id: "second", run: 'touch "$HOME/second"' },
  ]),
  ".opc/flows/nap.yaml": flow([{ wait: "1s" }, { run: 'touch "$HOME/woke"' }]),
  ".opc/flows/sized.yaml": flow([
    {
      id: "plan",
      agent: "reader",
      output: { size: "integer" },
      expect: [{ that: "output.size < 10", message: "Keep it under ten." }],
    },
    { id: "look", review: "reader", prompt: "Size ${{ steps.plan.output.size }}.", on: { fail: "plan" } },
  ]),
});

const home = (box, name) => box.exists(`../${name}`);

describe("note and pause", () => {
  test("a paused chat takes the answer that is out, starts nothing, and goes on in the chat with the note", () => {
    const box = project();
    const { run, work } = box.json(["start", "two"]);
    box.json(["note", "Keep", "the old flag"], as("ada"));
    expect(box.json(["pause"], as("ada")).paused.by).toBe("ada");
    const held = box.submit(work[0]);
    expect(held).toMatchObject({ status: "waiting", work: [], waiting: [] });
    expect([box.opc(["next"]).exit, home(box, "marked"), box.summary(run).paused]).toEqual([3, false, true]);
    expect(box.opc(["status"]).stdout).toMatch(/is paused by ada[\s\S]*Note from ada: Keep the old flag[\s\S]*resume/);

    // An edit in the pause is not taken for the reader's.
    box.write("notes.txt", "by hand\n");
    const [build] = box.json(["resume"], as("bo")).work;
    expect([build.address, home(box, "marked")]).toEqual(["build", true]);
    expect(box.read(build.promptFile)).toContain("Keep the old flag");
    expect(box.opc(["report", "--format", "markdown"]).stdout).toMatch(/note.*ada[\s\S]*pause.*ada[\s\S]*resume.*bo/);
  });

  test("a headless run finishes its command, and exits as waiting", async () => {
    const box = project();
    const running = box.startOpc(["run", "slow"]);
    await until(() => home(box, "began"), 100);
    expect(box.opc(["pause"]).stdout).toContain("left to finish: first");
    box.write("../go", "");
    expect([(await running.done).exit, home(box, "second")]).toEqual([3, false]);
    expect(box.json(["resume"]).status).toBe("done");
    expect(box.json(["pause"]).error.code).toBe("run-over");
    expect(box.json(["note", "Late"]).error.message).toContain("redo");
  });

  test("`resume --due` leaves a paused sleeper alone", async () => {
    const box = project();
    const { wakeAt } = box.json(["start", "nap"]);
    expect(box.json(["pause"]).wakeAt).toBeUndefined();
    await until(() => Date.now() > Date.parse(wakeAt));
    expect([box.json(["resume", "--due"]).runs, home(box, "woke")]).toEqual([[], false]);
    expect(box.json(["resume"]).status).toBe("done");
  });

  test("an agent that opc started is refused", () => {
    const box = project();
    for (const args of [["note", "x"], ["pause"], ["redo", "plan"]]) {
      expect(box.json(args, { env: { OPC_TICKET: "plan@1" } }).error.code).toBe("spawned-agent");
    }
  });
});

describe("--given", () => {
  test("answers the first visit, costs no call, and leaves a later visit to an agent", () => {
    const box = project();
    box.write("../plan.yaml", "\uFEFFsize: 2\r\n");
    const state = box.json(["start", "sized", "--given", "plan=../plan.yaml"], as("ada"));
    expect(state.work).toMatchObject([{ address: "look", prompt: expect.stringContaining("Size 2.") }]);
    expect([state.used.agents, state.notices]).toEqual([1, ["plan: ada gave the answer, in ../plan.yaml."]]);
    const finding = {
      severity: "critical",
      problem: "Too small.",
      location: ".opc/opc.yaml",
      why: "So.",
      fix: "Grow.",
    };
    expect(box.submit(state.work[0], { findings: [finding] }).work).toMatchObject([{ address: "plan" }]);
  });

  test("an answer that fails `expect` halts, and a retry asks an agent", () => {
    const box = project();
    box.write("../plan.json", { summary: "Mine.", output: { size: 12 } });
    const { waiting } = box.json(["start", "sized", "--given", "plan=../plan.json"]);
    expect(waiting[0].reason).toContain("../plan.json was refused: Keep it under ten.");
    box.json(["decide", "retry"]);
    expect(box.json(["next"]).work).toMatchObject([{ address: "plan" }]);
  });

  test("bad input starts no run", () => {
    const box = project();
    box.write("../plan.json", { size: "big" });
    const refusals = {
      "look=../plan.json": /`review` step.*no check/,
      "plna=../plan.json": /no agent step "plna"/,
      "plan=../plan.json": /output\.size/,
      "plan=../absent.json": /absent\.json/,
    };
    for (const [pair, message] of Object.entries(refusals)) {
      const { exit, stderr } = box.opc(["start", "sized", "--given", pair]);
      expect([exit, stderr]).toEqual([2, expect.stringMatching(message)]);
    }
    expect(box.runs()).toEqual([]);
  });
});
