import { chmodSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { currentIdentity } from "#runtime/runs/actor.ts";
import { isAlive, markOf } from "#system/processes.ts";
import { as, builtOnce, lingering, until } from "./support.ts";

const clone = builtOnce({
  ".opc/opc.yaml": "version: 1\nuse: { policies: [hold] }\n",
  ".opc/flows/look.yaml": "steps:\n  - { id: look, agent: reader, prompt: Look }\n",
  ".opc/flows/ticket.yaml": {
    inputs: { key: "string" },
    subject: "PAY-${{ inputs.key.replace(/\\D/g, '').repeat(inputs.key == 'bad' ? -1 : 1) }}",
    steps: [{ agent: "reader" }],
  },
  ".opc/flows/quick.yaml": "steps:\n  - run: exit 0\n",
  ".opc/flows/slow.yaml": {
    steps: [
      { id: "build", agent: "coder", prompt: "Go" },
      { id: "wait", run: lingering("pid") },
    ],
  },
  ".opc/flows/push.yaml": "steps:\n  - run: OPC_ACTOR=agent node .opc/dist/opc.mjs guard 'git push' --json > ../said\n",
});

const claim = (p, actor, name = "look", options = {}) =>
  p.json(["start", name, "--subject", "PAY-1"], as(actor, options));

function addWorktree(p, name) {
  p.git("worktree", "add", "--quiet", "-b", name, `../${name}`);
  return { cwd: `../${name}` };
}

test("a flow's own `subject` is claimed, unless --subject names another", () => {
  const p = clone();
  claim(p, "one");
  expect(p.json(["start", "ticket", "#1"], as("two")).error.code).toBe("subject-claimed");
  expect(p.json(["start", "ticket", "bad"]).error.message).toContain("The subject of ticket cannot be made");
  p.must("start", "ticket", "#2");
  p.must("start", "ticket", "#2", "--subject", "other");
  expect(p.json(["claims"]).claims.map(({ subject }) => subject)).toEqual(["PAY-1", "PAY-2", "other"]);
});

describe("--subject", () => {
  test("of 20 processes that race for a claim from four worktrees, exactly one wins", async () => {
    const p = clone();
    const places = [{}, ...["a", "b", "c"].map((name) => addWorktree(p, name))];
    const racers = Array.from({ length: 20 }, (_, n) =>
      p.startOpc(["start", "look", "--subject", "PAY-1", "--json"], as(`racer-${n % 10}`, places[n % 4])),
    );
    const ends = (await Promise.all(racers.map(({ done }) => done))).map(({ stdout }) => JSON.parse(stdout));
    const winners = ends.filter(({ error }) => !error);
    expect(winners).toHaveLength(1);
    const refusal = { code: "subject-claimed", message: expect.stringContaining(`stop --run ${winners[0].run}`) };
    expect(ends.flatMap(({ error }) => error ?? [])).toEqual(Array(19).fill(refusal));
    expect(places.flatMap((place) => p.json(["status", "--all"], place).runs)).toHaveLength(1);
    expect(p.json(["claims"]).claims).toMatchObject([{ subject: "PAY-1", state: "held", run: winners[0].run }]);
  });

  test("a killed holder's claim and tree are taken over at once, on the record, and what it left is ended", async () => {
    const p = clone();
    const holder = p.startOpc(["run", "slow", "--subject", "PAY-1", ...p.scenario()], as("ann"));
    await until(() => p.exists("../pid"));
    const [first] = p.runs();
    const left = markOf(Number(p.read("../pid")));
    expect(claim(p, "bob", "slow").error.message).toContain("claimed by ann");
    holder.child.kill("SIGKILL");
    await holder.done;

    expect(p.json(["claims"]).claims).toMatchObject([{ holder: "ann", state: "stale" }]);
    const { run, notices } = claim(p, "bob", "slow");
    expect(notices).toEqual([
      `bob took over the claim on "PAY-1" from ann (run ${first}: slow, working at wait; its branch is main).`,
    ]);
    expect(p.entries(run)[2]).toMatchObject({ type: "claimed", actor: "bob", from: { actor: "ann", run: first } });
    await until(() => !isAlive(left));
    expect(p.json(["resume", "--run", first], as("ann")).error.message).toContain("claimed by bob");
  });

  test("the lease lasts 30 idle minutes, and activity renews it", () => {
    const p = clone();
    const other = addWorktree(p, "other");
    const { run } = claim(p, "ann");
    p.idle(run, 29);
    expect(claim(p, "bob", "look", other).error.message).toMatch(/stop --run \S+` in .*the project.\n.*in 1 minute/);
    p.idle(run, 31);
    p.opc(["next"], as("ann"));
    expect(claim(p, "bob", "look", other).exit).toBe(1);
    p.idle(run, 31);
    expect(claim(p, "bob", "look", other).notices).toHaveLength(1);
    expect(p.json(["next"], as("ann")).error.code).toBe("subject-claimed");

    p.opc(["stop"], other);
    expect(p.json(["next"], as("ann")).work).toHaveLength(1);
    expect(p.json(["claims"], other).claims).toMatchObject([{ holder: "ann", run }]);
  });

  test("a run that is done keeps the claim for its holder, until it is released", () => {
    const p = clone();
    expect(claim(p, "ann", "quick").status).toBe("done");
    expect(claim(p, "bob").error.message).toContain("claims release PAY-1");
    const again = claim(p, "ann");
    expect(again.notices).toEqual([]);
    expect(p.json(["claims", "release", "PAY-1"]).error.message).toContain("still at work");
    p.submit(again.work[0]);
    expect(p.json(["claims", "release", "PAY-1"]).released.holder).toBe("ann");
    expect(p.must("claims").stdout).toContain("No subject is claimed");
    expect(p.json(["claims", "release", "PAY-1"]).error.code).toBe("not-claimed");
    expect(claim(p, "bob")).toMatchObject({ subject: "PAY-1", notices: [] });
  });

  test("any line of text is a subject, and none writes into .git", () => {
    const p = clone();
    const before = p.exec("ls", ["-R", ".git"]).stdout;
    chmodSync(p.path(".git"), 0o555);
    onTestFinished(() => chmodSync(p.path(".git"), 0o755));
    const start = (subject) => p.json(["start", "look", "--subject", subject]);
    expect(start("../cafe\u0301 it's").subject).toBe("../caf\u00e9 it's");
    expect(start(" ../caf\u00e9 it's ").error.code).toBe("subject-claimed");
    expect([" ", "a\nb", "x".repeat(201)].map((subject) => start(subject).exit)).toEqual([2, 2, 2]);
    expect(p.exec("ls", ["-R", ".git"]).stdout).toBe(before);
  });
});

describe("the hold policy", () => {
  const push = (p, options?) => p.json(["guard", "git push"], options).action;

  test("denies a push of claimed work to all but its holder, and only warns where it cannot be sure who that is", () => {
    const p = clone();
    const other = addWorktree(p, "other");
    const { run } = claim(p, "ann");
    expect([as("ann"), as("bob"), {}, as("bob", other)].map((caller) => push(p, caller))).toEqual([
      "none",
      "deny",
      "warn",
      "none",
    ]);
    p.idle(run, 31);
    expect(push(p, as("bob"))).toBe("none");
    claim(p, "bob", "look", other);
    expect(push(p, as("ann"))).toBe("deny");
  });

  test("covers a run's own worktree and not the project's, and lets the run's own commands push", () => {
    const p = clone();
    const { worktree } = claimInWorktree(p);
    expect([push(p, as("bob", { cwd: worktree.folder })), push(p, as("bob"))]).toEqual(["deny", "none"]);
    p.opc(["run", "push", "--subject", "PAY-2"], as("ann"));
    expect(JSON.parse(p.read("../said")).action).toBe("none");
  });

  const claimInWorktree = (p) => p.json(["run", "quick", "--subject", "PAY-1", "--worktree"], as("ann"));
});

test("the actor is OPC_ACTOR, else the chat, else the CI job, else the user and machine", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const chain = {
    OPC_ACTOR: "ann",
    CLAUDE_CODE_SESSION_ID: "s1",
    CODEX_SESSION_ID: "s2",
    GITHUB_RUN_ID: "7",
    CI_JOB_ID: "9",
  };
  for (const [name, value] of Object.entries({ ...chain, GITHUB_JOB: "ship" })) vi.stubEnv(name, value);
  const found = Object.keys(chain).map((name) => {
    const identity = currentIdentity();
    vi.stubEnv(name, "");
    return identity;
  });
  const named = ["ann", "claude:s1", "codex:s2", "github:7/ship", "gitlab:9"];
  expect(found).toEqual(named.map((actor) => ({ actor, steady: true })));
  expect(currentIdentity()).toEqual({ actor: expect.stringMatching(/^.+@.+$/), steady: false });
});
