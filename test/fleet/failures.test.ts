import { renameSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isAlive, markOf } from "#system/processes.ts";
import { counting, holding, TEMPORAL, Team } from "./support.ts";

const FILES = {
  ".opc/flows/ship.yaml": {
    inputs: { until: "string" },
    steps: [
      { id: "build", agent: "coder", prompt: `DO: ${holding("${{ inputs.until }}")}; echo built > built.txt` },
      { id: "deploy", run: `test -f built.txt && ${counting("deployed")}` },
    ],
  },
  ".opc/flows/slow.yaml": {
    steps: [{ id: "deploy", run: `echo $$ > "$HOME/pid"; ${counting("slow")}; ${holding("never")}` }],
  },
  ".opc/flows/busy.yaml": {
    steps: [
      { id: "one", agent: "coder", prompt: "DO: sleep 0.3; echo one > one.txt" },
      { id: "first", run: `${counting("first")}; sleep 0.2` },
      { id: "two", agent: "coder", isolate: "worktree", prompt: "DO: sleep 0.3; cp one.txt two.txt" },
      { id: "second", run: `${counting("second")}; sleep 0.2` },
    ],
  },
};

/** The most of these times that lie in any stretch of `ms`. */
const mostWithin = (times, ms) =>
  Math.max(...times.map((from) => times.filter((at) => at >= from && at < from + ms).length));

describe.skipIf(!TEMPORAL)("a fleet in which things fail", () => {
  let team: Team;
  const callsOf = (run) => team.calls().filter((call) => call.run === run);
  const deploys = (run, file = "deployed") => team.lines(file).filter((line) => line === run).length;
  const withoutRemote = async (meanwhile) => {
    renameSync(team.state, `${team.state}.away`);
    await meanwhile().finally(() => renameSync(`${team.state}.away`, team.state));
  };
  const atWork = async (until) => {
    const run = team.submit("ship", until);
    await team.until("its agent is at work", () => callsOf(run).length > 0);
    return run;
  };
  const workerOf = (run) => {
    const { worker } = team.cards().find((card) => card.run === run);
    return team.workers.find(({ child }) => worker.endsWith(`-${child.pid}`));
  };

  beforeAll(async () => {
    team = new Team(FILES);
    team.env.OPC_FLEET_HEARTBEAT = "4";
    await team.startServer();
    await team.readyWorker();
    await team.readyWorker();
  });
  afterAll(() => team.end());

  test("a worker that wakes after its run was taken over does not deploy it again", async () => {
    const run = await atWork("woken");
    const sleeper = workerOf(run);
    team.signal(sleeper, "SIGSTOP");
    team.write("../woken", "");
    await team.reaches(run, "done");
    const tip = team.stored(run, "checkpoint.json");

    team.signal(sleeper, "SIGCONT");
    await team.until("it has noticed", () => sleeper.log.includes(`A later attempt has run ${run}`));
    expect([callsOf(run).length, deploys(run)]).toEqual([2, 1]);
    expect(team.stored(run, "checkpoint.json")).toBe(tip);
  });

  test("a `run` step that a kill cut off halts, and the next worker to start ends what is left of it", async () => {
    const run = team.submit("slow", "--batch", "cut");
    await team.until("it is deploying", () => deploys(run, "slow") === 1);
    const orphan = markOf(Number(team.read("../pid")));
    team.signal(workerOf(run), "SIGKILL");

    expect((await team.reaches(run, "waiting")).waiting).toMatchObject([{ address: "deploy" }]);
    expect(isAlive(orphan)).toBe(true);
    await team.readyWorker();
    expect(isAlive(orphan)).toBe(false);
    expect(team.json(["fleet", "retry", "--batch", "cut"]).runs).toEqual([]);
    expect(deploys(run, "slow")).toBe(1);
  });

  test("while the state remote is away nothing deploys, and the answer that came meanwhile is kept", async () => {
    const run = await atWork("away");
    const worker = workerOf(run);
    await withoutRemote(async () => {
      team.write("../away", "");
      await team.until("the worker waits", () => worker.log.includes(`${run} waits, and starts nothing`));
      await sleep(500);
      expect(deploys(run)).toBe(0);
    });
    await team.reaches(run, "done");
    expect([callsOf(run).length, deploys(run)]).toEqual([1, 1]);
  });

  test("while the server is away an agent finishes and its answer is pushed, but nothing deploys", async () => {
    const run = await atWork("down");
    await team.killServer();
    await sleep(4500);
    team.write("../down", "");
    await team.until("the answer is stored", () => team.stored(run, "run/journal.jsonl").includes('"reply"'));
    expect(deploys(run)).toBe(0);

    await team.startServer();
    await team.reaches(run, "done");
    expect([callsOf(run).length, deploys(run)]).toEqual([1, 1]);
  });

  test("with workers killed at random, no run is lost, no step starts twice and the caps hold", {
    timeout: 400_000,
  }, async () => {
    const caps = { calls: "3/2s", starts: "2/2s", cost: "7/d", concurrent: 3 };
    team.configure({ fleet: { caps } });
    team.must("fleet", "apply");
    const runs = team.submitEach(
      "busy",
      "storm",
      Array.from({ length: 6 }, (_, index) => ({ subject: `S-${index}` })),
    );
    const own = () => team.cards().filter(({ batch }) => batch === "storm");
    const calls = () => team.calls().filter(({ run }) => runs.includes(run));
    const tip = () => team.git("--git-dir", team.state, "for-each-ref", "refs/opc/runs");
    await team.readyWorker("--slots", "2");

    // Each kill follows a checkpoint by a seeded time, so the points do not depend on how fast the machine is.
    for (const [which, delayMs] of fc.sample(fc.tuple(fc.nat(), fc.nat(400)), {
      seed: 18,
      numRuns: 4,
      unbiased: true,
    })) {
      const before = tip();
      const holders = () =>
        team.workers.filter(
          ({ child }) => !child.signalCode && own().some(({ worker }) => worker?.endsWith(`-${child.pid}`)),
        );
      const isCapped = () => own().some(({ reason }) => reason?.includes("cap on cost"));
      await team.until("a run moves", () => (tip() !== before && holders().length > 0) || isCapped());
      const victims = holders();
      await sleep(delayMs);
      if (victims.length === 0) break;
      team.signal(victims[which % victims.length], "SIGKILL");
      await team.readyWorker("--slots", "2");
    }

    const isAtRest = ({ worker, status, reason }) =>
      !worker && (["done", "waiting"].includes(status) || reason?.includes("cap on cost"));
    await team.until("the money is spent", () => own().every(isAtRest));
    // The call that crosses the cap was reserved too, so at a dollar a call it is not passed at all.
    expect(calls().length).toBeLessThanOrEqual(7);

    team.configure({ fleet: { caps: { ...caps, cost: "1000/d" } } });
    team.must("fleet", "apply");
    const skipped = [];
    await team.until(
      "every run is done",
      () => {
        for (const { run, waiting } of own().filter(({ status, worker }) => status === "waiting" && !worker)) {
          skipped.push(`${run} ${waiting[0].address}`);
          team.must("decide", "skip", "--reason", "It was cut off.", "--run", run);
        }
        return own().every(({ status }) => status === "done");
      },
      300_000,
    );

    for (const run of runs) {
      for (const step of ["first", "second"]) {
        expect(skipped.includes(`${run} ${step}`) ? [0, 1] : [1]).toContain(deploys(run, step));
      }
      expect(team.git("--git-dir", team.origin, "show", `opc/${run}:two.txt`)).toBe("one\n");
    }
    expect(skipped.filter((halt) => !/ (first|second)$/.test(halt))).toEqual([]);
    expect(
      mostWithin(
        calls().map(({ at }) => at),
        2000,
      ),
    ).toBeLessThanOrEqual(3);
    const openings = runs.map((run) => Date.parse(JSON.parse(team.stored(run, "run/journal.jsonl").split("\n")[0]).at));
    expect(mostWithin(openings, 2000)).toBeLessThanOrEqual(2);
  });
});
