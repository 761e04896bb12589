import { dirname } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { inGroups, serverOf } from "#fleet/server.ts";
import { temporal } from "#fleet/temporal";
import { counting, holding, PACKAGES, TEMPORAL, Team } from "./support.ts";

const doing = (command, agent = "coder") => ({ agent, prompt: `DO: ${command}` });

const FILES = {
  ".gitignore": "installed\n",
  ".opc/flows/edit.yaml": {
    inputs: { name: "string" },
    steps: [doing("echo ${{ inputs.name }} > made.txt"), { run: 'test -f installed && test -z "$TEMPORAL_ADDRESS"' }],
  },
  ".opc/flows/ask.yaml": {
    steps: [
      { id: "first", run: `echo early > early.txt; ${counting("asked")}` },
      { id: "go", ask: "Go on?" },
      { id: "nap", wait: "4s" },
      { id: "after", ...doing("cp early.txt late.txt") },
      { id: "last", run: "test -f installed" },
    ],
  },
  ".opc/flows/long.yaml": {
    inputs: { until: "string" },
    steps: [
      { id: "slow", ...doing(holding("${{ inputs.until }}")) },
      { id: "deploy", run: counting("deployed") },
    ],
    finally: [{ run: counting("cleaned") }],
  },
  ".opc/flows/picky.yaml": { steps: [{ run: 'test -e "$HOME/picky"', on: { fail: "abort" } }] },
  ".opc/flows/plain.yaml": { steps: [{ run: counting("plain") }] },
  ".opc/flows/own.yaml": {
    steps: [
      { run: "echo own > own.txt && git add own.txt && git commit -qm Own && git push -q origin HEAD:refs/heads/own" },
    ],
  },
  ".opc/flows/three.yaml": {
    steps: [{ parallel: ["a", "b", "c"].map((id) => ({ id, ...doing("sleep 0.5", "reader") })) }],
  },
};
const SETTINGS = { vars: { setup: 'test ! -e "$HOME/broken" && touch installed' } };

describe.skipIf(!TEMPORAL)("a fleet on Temporal's server", () => {
  let team: Team;
  const branchFile = (run, file) => team.git("--git-dir", team.origin, "show", `opc/${run}:${file}`);
  const apply = (fleet) => {
    team.configure({ ...SETTINGS, fleet });
    return team.json(["fleet", "apply"]);
  };

  beforeAll(async () => {
    team = new Team(FILES, SETTINGS);
    team.env.OPC_FLEET_HEARTBEAT = "8";
    await team.startServer();
  });
  afterAll(() => team.end());

  test("queues a batch in order with no worker alive, refuses its subjects again, and then runs it", async () => {
    const lines = [
      { subject: "Top", name: "top", after: ["base"] },
      { subject: "Base", name: "base" },
    ];
    const [top, base] = team.submitEach("edit", "pair", lines);
    expect(team.json(["fleet", "status", "--batch", "pair"]).runs).toMatchObject([
      { run: top, name: "edit", status: "queued", subject: "Top", after: [base] },
      { run: base, status: "queued" },
    ]);
    const again = team.json(["fleet", "submit", "edit", "x", "--subject", "BASE"]);
    expect(again).toMatchObject({
      exit: 2,
      error: { message: expect.stringContaining(`Run ${base} has the subject "Base"`) },
    });
    expect(team.json(["fleet", "submit", "edit", "x", "--after", "nobody"]).error.message).toContain(
      "no run has that subject",
    );
    expect(team.cards()).toHaveLength(2);

    await team.readyWorker("--slots", "3");
    expect(await team.reaches(top, "done")).toMatchObject({ branch: `opc/${top}`, cost: 1 });
    expect(team.calls().map(({ run }) => run)).toEqual([base, top]);
    expect([branchFile(base, "made.txt"), branchFile(top, "made.txt")]).toEqual(["base\n", "top\n"]);
    expect(team.git("--git-dir", team.origin, "diff", "--name-only", "main", `opc/${top}`)).toBe("made.txt\n");
    expect(team.git("--git-dir", team.origin, "for-each-ref", "refs/opc")).toBe("");
    expect(team.must("report", top, "--format", "markdown").stdout).toContain("made.txt");
  });

  test("a question and a sleep hold no worker, the first answer stands, and a note reaches the agent", async () => {
    const run = team.submit("ask");
    await team.reaches(run, "waiting");
    await team.endWorkers();

    expect(team.must("fleet", "status", "--waiting").stdout).toMatch(
      new RegExp(`${run} +ask +waiting at go: Go on\\?`),
    );
    expect(team.must("status", "--run", run).stdout).toContain(`opc decide approve --run ${run}`);
    team.must("note", "Mind the gap", "--run", run);
    const decide = (actor) => team.startOpc(["decide", "approve", "--run", run], { env: { OPC_ACTOR: actor } }).done;
    const [ann, bob] = await Promise.all([decide("ann"), decide("bob")]);
    expect([ann.exit, bob.exit].sort()).toEqual([0, 1]);

    await team.readyWorker("--slots", "3");
    await team.reaches(run, "done");
    const history = team.git("--git-dir", team.state, "log", "-p", `refs/opc/runs/${run}`, "--", "checkpoint.json");
    expect(history).toContain('"wakeAt"');
    expect(team.stored(run, "run/journal.jsonl").match(/"by":\{"actor":"\w+"/g)).toEqual([
      `"by":{"actor":"${ann.exit ? "bob" : "ann"}"`,
    ]);
    expect([team.lines("asked"), branchFile(run, "late.txt")]).toEqual([[run], "early\n"]);
    expect(team.read("../prompts")).toContain("Mind the gap");
  });

  test("a stop ends the agent that is at work, and runs `finally`", async () => {
    const [run] = team.submitEach("long", "doomed", [{ until: "never" }]);
    await team.until("its agent is at work", () => team.calls().some((call) => call.run === run));
    expect(team.json(["fleet", "stop", "--batch", "doomed", "--reason", "Not needed"]).runs).toHaveLength(1);

    expect(await team.reaches(run, "stopped")).toMatchObject({ reason: "Not needed" });
    expect([team.lines("cleaned"), team.lines("deployed")]).toEqual([[run], []]);
    expect(team.json(["note", "Late", "--run", run]).error.code).toBe("run-over");
  });

  test("SIGTERM lets a call finish, starts nothing more, and hands the run back to be pulled", async () => {
    const run = team.submit("long", "go");
    await team.until("its agent is at work", () => team.calls().some((call) => call.run === run));
    const [worker] = team.workers;
    worker.child.kill("SIGTERM");
    await team.until("the worker has heard", () => worker.log.includes("Starting nothing more"));
    team.write("../go", "");
    expect((await worker.done).exit).toBe(0);
    expect(team.json(["status", "--run", run])).toMatchObject({ status: "working", fleet: { at: ["deploy"] } });
    expect(team.lines("deployed")).toEqual([]);

    const there = team.clone("laptop");
    expect(team.opc(["pull", run], there).exit).toBe(0);
    await team.readyWorker("--slots", "3");
    expect(team.json(["stop", "--run", run]).error.message).toContain("is in the clone of");
    expect(team.opc(["push"], there).exit).toBe(0);
    await team.reaches(run, "done");
    expect([team.lines("deployed"), team.calls().filter((call) => call.run === run).length]).toEqual([[run], 1]);
  });

  test("a paused fleet starts nothing, and work that a flow has pushed gets no second branch", async () => {
    team.must("fleet", "pause");
    const run = team.submit("own");
    await team.reaches(run, ({ reason }) => reason === "The fleet is paused.");
    team.must("fleet", "resume");

    expect((await team.reaches(run, "done")).branch).toBeUndefined();
    expect(team.git("--git-dir", team.origin, "branch", "--list", "own", `opc/${run}`)).toBe("  own\n");
  });

  test("five attempts that get nowhere halt a run; retry takes it up, and queues what failed again", async () => {
    const [failing] = team.submitEach("picky", "mixed", [{ subject: "picky" }]);
    const follower = team.submit("plain", "--after", "picky");
    await team.reaches(failing, "failed");
    await team.reaches(follower, ({ reason }) => reason === "It comes after picky, which has failed.");
    team.write("../broken", "");
    const stalled = team.submit("plain", "--batch", "mixed");
    const { waiting } = await team.reaches(stalled, "waiting");
    expect(waiting).toMatchObject([
      { kind: "stalled", reason: "5 attempts in a row got nowhere. vars.setup exited with 1." },
    ]);

    team.exec("mv", ["../broken", "../picky"]);
    const { runs } = team.json(["fleet", "retry", "--batch", "mixed"]);
    expect(runs).toMatchObject([{ run: stalled }, { subject: "picky", status: "queued" }]);
    for (const run of [stalled, runs[1].run, follower]) await team.reaches(run, "done");
  });

  test("calls keep to the cap on how many run at once, and stop at the cap on cost until it is raised", async () => {
    const before = team.calls().length;
    apply({ caps: { concurrent: 2, cost: "4/d" } });
    const runs = team.submitEach("three", "capped", [{}, {}]);
    const isHeld = ({ reason }) => reason === "The fleet is at its cap on cost.";
    for (const run of runs) await team.reaches(run, (card) => isHeld(card) || card.status === "done");
    await team.until("four dollars are spent", () => team.calls().length - before === 4);
    expect(team.cards().filter(isHeld)).not.toEqual([]);

    apply({ caps: { concurrent: 2 } });
    for (const run of runs) await team.reaches(run, "done");
    const events = team.lines("calls").filter((line) => runs.some((run) => line.includes(run)));
    const atOnce = events.map(
      (_, index) => 2 * events.slice(0, index + 1).filter((line) => line.startsWith("start")).length - index - 1,
    );
    expect([events.length, Math.max(...atOnce)]).toEqual([12, 2]);
  });

  test("apply makes the schedules match, and a schedule's run starts from the default branch", async () => {
    expect(apply({ schedules: [{ flow: "edit", cron: "0 3 * * *", inputs: { name: "nightly" } }] })).toMatchObject({
      added: 1,
    });
    await team.withClient(async ({ schedule }) => {
      const { value } = await team.until("the schedule is listed", async () => {
        const first = await schedule.list()[Symbol.asyncIterator]().next();
        return !first.done && first;
      });
      const handle = schedule.getHandle(value.scheduleId);
      expect((await handle.describe()).policies.overlap).toBe("SKIP");
      await handle.trigger();
    });
    const { run } = await team.until("its run is done", () =>
      team.cards().find((card) => card.batch === "schedule-edit" && card.status === "done"),
    );
    expect(branchFile(run, "made.txt")).toBe("nightly\n");
    expect(apply({})).toMatchObject({ added: 0, removed: 1 });
  });

  test("the governor keeps its accounts when its history starts anew", async () => {
    const name = team.cards()[0].workflow.split("/")[0];
    const server = serverOf(team.env);
    const queue = await temporal.connect({ server, name, caps: {}, heartbeatMs: 8000, root: dirname(PACKAGES) });
    onTestFinished(() => queue.close());
    const life = () =>
      team.withClient(async (client) => (await client.workflow.getHandle(`${name}/governor`).describe()).runId);
    await queue.configure({ caps: { calls: { count: 100, per: 3_600_000 } } });
    const first = await life();

    const refusals = [];
    await inGroups(
      Array.from({ length: 130 }, (_, index) => `permit-${index}`),
      async (id) => {
        refusals.push(await queue.governor.take({ id, want: "call", run: "none", epoch: 1, lastsMs: 60_000 }));
        // Only to lengthen the history.
        await Promise.all(Array.from({ length: 6 }, () => queue.governor.settle(id, 0)));
      },
    );
    expect(refusals.filter((refusal) => refusal === undefined)).toHaveLength(100);
    expect(await life()).not.toBe(first);
  });

  test("a worker does not start beside a run in a newer format", () => {
    const state = (...args) => team.git("--git-dir", team.state, ...args).trim();
    state(
      "update-ref",
      "refs/opc/cards/20300101-000000-abcde",
      state("commit-tree", "-m", '{"format":2}', state("mktree")),
    );

    expect(team.json(["fleet", "worker"]).error.code).toBe("newer-format");
  });
});
