import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { advance } from "#runtime/runs/advance.ts";
import { decide } from "#runtime/runs/decide.ts";
import { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { builtOnce, until } from "./support.ts";

const five = (limits) => ({
  limits,
  steps: [{ id: "all", each: [1, 2, 3, 4, 5], steps: [{ id: "go", agent: "coder", prompt: "Go" }] }],
});

const clone = builtOnce({
  ".opc/flows/halt.yaml": `
    steps:
      - { id: build, agent: coder, prompt: Build it }
      - { id: check, run: test -e ../fine }
      - { id: after, run: touch ../after }`,
  ".opc/flows/asks.yaml": `
    steps:
      - id: both
        parallel:
          - { id: left, ask: Left? }
          - { id: right, ask: Right? }
      - { id: pick, ask: Which?, options: [go on, stop] }
    result:
      picked: \${{ steps.pick.answer }}
      note: \${{ steps.pick.note }}`,
  ".opc/flows/secure.yaml": "steps:\n  - { id: guard, gate: tight }\n",
  ".opc/gates/tight.yaml": "security: true\nchecks:\n  - run: exit 1\n",
  ".opc/flows/calls.yaml": five({ agents: 2 }),
  ".opc/flows/cost.yaml": five({ cost: 1 }),
  ".opc/flows/tokens.yaml": five({ tokens: 100 }),
  ".opc/flows/time.yaml": five({ time: "1h" }),
  ".opc/flows/burst.yaml": {
    ...five({ agents: 2 }),
    steps: [{ each: [1, 2, 3], concurrency: 3, steps: [{ agent: "reader", prompt: "Go" }] }],
  },
});

const CHAT = { env: { CLAUDE_CODE_SESSION_ID: "chat-1" } };

describe("opc decide", () => {
  test("only records; a retry runs the step again", () => {
    const p = clone();
    const halted = p.json(["run", "halt", ...p.scenario()]);
    expect(halted).toMatchObject({
      exit: 3,
      waiting: [{ kind: "verdict", address: "check", choices: ["retry", "skip", "goto", "stop"] }],
    });
    expect(p.summary(halted.run)).toMatchObject({ status: "waiting", during: ["halt/check"], agentMayRetry: true });
    p.write("../fine", "");
    expect(p.json(["decide", "retry"], { env: { OPC_ACTOR: "lead" } })).toMatchObject({ exit: 0, status: "working" });
    expect([p.entries().at(-1).by, p.exists("../after")]).toEqual([{ actor: "lead", inChat: false }, false]);
    expect(p.json(["decide", "retry"]).error.code).toBe("not-waiting");
    expect(p.json(["resume"])).toMatchObject({ exit: 0, path: ["build", "check", "check", "after"] });
    expect(p.json(["decide", "stop"]).error.code).toBe("run-over");
  });

  test("goto goes back with its note, and skip goes on with the finding still open", () => {
    const p = clone();
    p.opc(["run", "halt", ...p.scenario()]);
    for (const line of ["goto", "goto after", "retry build", "skip", "approve", "retry --at build"]) {
      expect(p.json(["decide", ...line.split(" ")]), line).toMatchObject({
        exit: 2,
        error: { code: "invalid-decision" },
      });
    }
    p.must("decide", "goto", "build", "--note", "Use a queue");
    const [build] = p.json(["next"]).work;
    expect(build.prompt).toContain("Use a queue");
    p.submit(build);
    p.must("decide", "skip", "--reason", "Known flake");
    expect(p.json(["next"])).toMatchObject({ status: "done", findings: [{ address: "check" }] });
  });

  test("stop ends the run for good", () => {
    const p = clone();
    p.opc(["run", "halt", ...p.scenario()]);
    expect(p.json(["decide", "stop"])).toMatchObject({ exit: 0, status: "stopped", waiting: [] });
    expect([p.json(["resume"]), p.exists("../after")]).toMatchObject([{ exit: 1, status: "stopped" }, false]);
  });

  test("several questions need --at, and an option may be called stop", () => {
    const p = clone();
    expect(p.opc(["run", "asks"]).stdout).toContain("decide approve --at both/right");
    expect(p.json(["decide", "approve"]).error.message).toMatch(/--at with one of: both\/left, both\/right/);
    p.must("decide", "approve", "--at", "both/right");
    expect(p.must("decide", "approve").stdout).toContain("decide 'go on'");
    p.must("decide", "stop", "--note", "Enough");
    expect(p.json(["status"])).toMatchObject({ status: "done", result: { picked: "stop", note: "Enough" } });
  });

  test("a rejection fails its step with the note", () => {
    const p = clone();
    const scenario = p.scenario({ "both/left": "approve", "both/right": { choice: "reject", note: "Too wide" } });
    expect(p.json(["run", "asks", ...scenario])).toMatchObject({ exit: 3, findings: [{ problem: "Too wide" }] });
  });

  test("a security gate is skipped or waived only with --accept-risk, and is no agent's to retry", () => {
    const p = clone();
    const { run } = p.json(["run", "secure"]);
    expect(p.summary(run).agentMayRetry).toBe(false);
    expect(p.json(["decide", "skip", "--reason", "Later"]).error.message).toMatch(/--accept-risk/);
    expect(p.json(["gate", "tight", "--waive", "Later"]).error.message).toMatch(/--accept-risk/);
    expect(p.json(["decide", "skip", "--reason", "Later", "--accept-risk"]).status).toBe("done");
  });

  test("a supervising agent has three retries", () => {
    const p = clone();
    const { run } = p.json(["run", "halt", ...p.scenario()]);
    const may = [1, 2, 3].map(() => {
      p.opc(["decide", "retry"], CHAT);
      p.opc(["next"], CHAT);
      return p.summary(run).agentMayRetry;
    });
    expect(may).toEqual([true, true, false]);
  });

  test.runIf(process.platform === "linux")("on a terminal, questions are asked in place", async () => {
    const p = clone();
    const command = ["--quiet", "--command", "node .opc/dist/opc.mjs run asks", "/dev/null"];
    const terminal = spawn("script", command, { cwd: p.root, env: p.env });
    onTestFinished(() => void terminal.kill("SIGKILL"));
    const closed = once(terminal, "close");
    let screen = "";
    terminal.stdout.on("data", (text) => {
      screen += text;
    });
    for (const typed of ["app", "nonsense", "approve", "go on", "Typed here"]) {
      await until(() => /(decide later|\(optional\)): /.test(screen));
      screen = "";
      terminal.stdin.write(`${typed}\n`);
    }
    await closed;
    expect(p.json(["status"]).result).toEqual({ picked: "go on", note: "Typed here" });
  });
});

describe("limits", () => {
  const agents = (call, onCall = () => {}) => ({
    agents: async () => async () => {
      onCall();
      return { answer: { reply: { summary: "Done." } }, call: { host: "claude", ...call() } };
    },
  });

  /** How many calls had been made at each halt, and at the end. Each leg loads the run afresh. */
  async function legs(p, name, options, whileWaiting = () => {}) {
    const { id } = await p.open(name);
    const calls = [];
    for (;;) {
      const run = await Run.load(p.root, id);
      await advance(run, options);
      const { used, status, waiting } = stateOf(run);
      calls.push(used.agents);
      if (status === "done") return calls;
      expect(waiting).toMatchObject([{ kind: "limit", choices: ["retry", "stop"] }]);
      expect(p.summary(id)).toMatchObject({ status: "waiting", agentMayRetry: false });
      whileWaiting();
      await decide(run, { choice: "retry" });
    }
  }

  test.each([
    ["calls", {}, [2, 4, 5]],
    ["cost", { cost: 0.4 }, [3, 5]],
    ["tokens", { tokens: 250 }, [1, 2, 3, 4, 5]],
  ])("the limit on %s holds across resumes, and retry grants it once more", async (name, call, expected) => {
    expect(
      await legs(
        clone(),
        name,
        agents(() => call),
      ),
    ).toEqual(expected);
  });

  test("time counts while agents work, and not while the run waits", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const pass = (minutes) => () => void vi.setSystemTime(Date.now() + minutes * 60_000);
    expect(
      await legs(
        clone(),
        "time",
        agents(() => ({}), pass(40)),
        pass(600),
      ),
    ).toEqual([2, 4, 5]);
  });

  test("concurrent calls cannot pass the limit together", () => {
    const p = clone();
    const { work, waiting, status } = p.json(["start", "burst"]);
    expect([status, work.length, waiting[0].kind]).toEqual(["working", 2, "limit"]);
    const tickets = [0, 1, 2].map((item) => work[0].ticket.replace(/\+\d/, `+${item}`));
    const heldBack = tickets.find((ticket) => work.every((out) => out.ticket !== ticket));
    expect(p.submit({ ticket: heldBack }).error.code).toBe("unknown-ticket");
  });

  test("the run tells of a cost that went unreported, a change of model and a call's notices", async () => {
    const run = await clone().open("cost");
    const facts = [{ model: "a" }, { model: "a", notices: ["A command was refused."] }, { model: "b" }];
    await advance(
      run,
      agents(() => facts.shift()),
    );
    expect(stateOf(run).notices).toEqual([
      "all[1]/go: A command was refused.",
      "all[2]/go: The model for coder changed from a (claude) to b (claude).",
      expect.stringMatching(/limit on cost cannot hold/),
    ]);
  });
});
