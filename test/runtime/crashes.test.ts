import { chmodSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { advance } from "#runtime/runs/advance.ts";
import { decide } from "#runtime/runs/decide.ts";
import { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { handOut, recordReply } from "#runtime/runs/tickets.ts";
import { REPOSITORY } from "#support/sandbox.ts";
import { isAlive, markOf } from "#system/processes.ts";
import { killOften } from "./kill-often.ts";
import { builtOnce, finding, until } from "./support.ts";

/** It says that it has begun, and then stays until the test lets it go. */
const LINGER =
  "echo x >> ../count; echo $$ > ../pid.new; mv ../pid.new ../pid; until [ -e ../go ]; do sleep 0.05; done";
const ITEMS = 60;
const SLOW = { timeout: 900_000 };

const clone = builtOnce({
  ".opc/flows/deploy.yaml": { steps: [{ id: "deploy", run: LINGER }] },
  ".opc/flows/push.yaml": { steps: [{ id: "push", run: LINGER, idempotent: true }] },
  ".opc/flows/check.yaml": {
    steps: [
      { id: "check", gate: { checks: [{ run: LINGER }] } },
      { id: "build", agent: "coder", prompt: "Go" },
    ],
  },
  ".opc/flows/build.yaml":
    "steps:\n  - { id: build, agent: coder, prompt: Go }\n  - { id: after, run: echo x >> ../count }\n",
  ".opc/flows/long.yaml": `
    steps:
      - id: all
        each: ${JSON.stringify([...Array(ITEMS).keys()])}
        steps:
          - { id: build, agent: coder, prompt: Go }
          - id: deploy
            run: echo "$RUN $N" >> ../deploys
            env:
              RUN: \${{ run.id }}
              N: \${{ item }}`,
  ".opc/flows/apart.yaml": `
    steps:
      - id: all
        each: [a, b]
        concurrency: 2
        isolate: worktree
        steps:
          - { id: edit, agent: coder, prompt: Go }
      - id: try
        isolate: restore
        steps:
          - { id: spoil, agent: coder, prompt: Go }
          - { id: check, gate: { checks: [{ run: exit 1 }] } }
        on: { fail: next }`,
  ".opc/flows/race.yaml": `
    steps:
      - id: all
        each: [a, b, c]
        concurrency: 3
        steps:
          - id: name
            agent: reader
            prompt: Name it
            output: { name: string }
          - { id: look, review: [reader, thinker], warnings: defer }
        result:
          name: \${{ steps.name.output.name }}
    result:
      names: \${{ steps.all.output.map(item => item.name) }}
      deferred: \${{ deferred.map(item => item.problem) }}`,
});

/** Starts opc, and waits until its command is lingering. */
async function lingering(p, args) {
  const started = p.startOpc([...args, "--json"]);
  await until(() => p.exists("../pid"));
  return { ...started, command: markOf(Number(p.read("../pid"))) };
}

describe("after a crash", () => {
  test("a `run` step is ended and halts, rather than run twice", async () => {
    const p = clone();
    const { child, done, command } = await lingering(p, ["run", "deploy"]);
    await until(() => p.exec("sh", ["-c", "cat .opc/runs/*/locks/*"]).stdout !== "");
    child.kill("SIGKILL");
    await done;
    expect(isAlive(command)).not.toBe(false);
    expect(p.json(["resume"])).toMatchObject({ exit: 3, waiting: [{ kind: "blocked", address: "deploy" }] });
    await until(() => isAlive(command) === false);
    expect(p.read("../count")).toBe("x\n");
  });

  test("a `run` step that is idempotent runs again", async () => {
    const p = clone();
    const { child, done } = await lingering(p, ["run", "push"]);
    child.kill("SIGKILL");
    await done;
    p.write("../go", "");
    expect(p.json(["resume"]).status).toBe("done");
    expect(p.read("../count")).toBe("x\nx\n");
  });

  test("an unanswered agent is called again, and told so", async () => {
    const p = clone();
    const run = await p.open("build");
    await expect(advance(run, { agents: async () => () => Promise.reject(new Error("Crash")) })).rejects.toThrow(
      "Crash",
    );
    const prompts = [];
    const agent = async ({ prompt }) => ({ answer: { reply: { summary: String(prompts.push(prompt)) } } });
    const resumed = await Run.load(p.root, run.id);
    await advance(resumed, { agents: async () => agent });
    expect([resumed.status, prompts]).toEqual(["done", [expect.stringMatching(/earlier attempt .* cut off/)]]);
  });

  test("kill -9 at 200 seeded points loses no answer and repeats no finished effect", SLOW, async () => {
    const p = clone();
    await killOften(p, "long", p.scenario(), { kills: 200, bytes: 900, ms: 12 }, async (run) => {
      for (const { kind, address } of run.waits) {
        expect([kind, address]).toEqual(["blocked", expect.stringMatching(/deploy$/)]);
        await decide(run, { choice: "skip", note: "Cut off" });
      }
    });

    const deploys = p.read("../deploys").trimEnd().split("\n");
    expect(new Set(deploys).size).toBe(deploys.length);
    for (const id of p.runs()) {
      const { status, path } = stateOf(await Run.load(p.root, id));
      expect([status, path.length]).toEqual(["done", 1 + 2 * ITEMS]);
      const answered = new Set();
      for (const { type, ticket, answer } of p.entries(id).filter((entry) => entry.ticket)) {
        expect(answered.has(ticket), `${ticket} after its answer`).toBe(false);
        if (type === "answered") answered.add(ticket);
        if (answer?.code === 0) expect(deploys).toContain(`${id} ${/\d+/.exec(ticket)[0]}`);
      }
    }
  });

  test("kill -9 while files are copied, merged and restored loses no work", SLOW, async () => {
    const p = clone();
    const scenario = p.scenario({
      "all[0]/edit": { write: { "notes.txt": "ALPHA\nbeta\ngamma\n", "a.txt": "a\n" } },
      "all[1]/edit": { write: { "notes.txt": "alpha\nbeta\nGAMMA\n", "b.txt": "b\n" } },
      "try/spoil": { write: { "a.txt": "spoilt\n", "c.txt": "c\n" } },
    });
    await killOften(p, "apart", scenario, { kills: 15, bytes: 1200, ms: 80 }, ({ waits, status, folder }) => {
      expect(waits).toEqual([]);
      if (status !== "done") return;
      expect(p.git("status", "--short")).toBe(" M notes.txt\n?? a.txt\n?? b.txt\n");
      expect([p.read("notes.txt"), p.read("a.txt")]).toEqual(["ALPHA\nbeta\nGAMMA\n", "a\n"]);
      p.git(
        "apply",
        ...readdirSync(`${folder}/patches`)
          .filter((name) => name.endsWith(".patch"))
          .map((name) => `${folder}/patches/${name}`),
      );
      expect([p.read("a.txt"), p.read("c.txt")]).toEqual(["spoilt\n", "c\n"]);
      p.git("stash", "--include-untracked");
    });
  });
});

describe("while a command is in progress", () => {
  test.each(["SIGINT", "SIGTERM"])("%s ends it and leaves a run that resumes", async (signal) => {
    const p = clone();
    const { child, done, command } = await lingering(p, ["run", "check", ...p.scenario()]);
    child.kill(signal);
    const { exit, stdout } = await done;
    expect([exit, JSON.parse(stdout).error.message]).toEqual([
      1,
      expect.stringContaining(`resume --run ${p.runs()[0]}`),
    ]);
    expect(isAlive(command)).toBe(false);
    p.write("../go", "");
    expect([p.json(["resume", ...p.scenario()]).status, p.read("../count")]).toEqual(["done", "x\nx\n"]);
  });

  test("`opc stop` from another process ends it", async () => {
    const p = clone();
    const { done, command } = await lingering(p, ["run", "deploy"]);
    p.must("stop", "--reason", "Wrong branch");
    const { exit, stdout } = await done;
    expect([exit, JSON.parse(stdout), isAlive(command)]).toMatchObject([
      1,
      { status: "stopped", reason: "Wrong branch" },
      false,
    ]);
  });

  test("a second caller joins it", async () => {
    const p = clone();
    const first = await lingering(p, ["start", "deploy"]);
    const second = await Run.load(p.root, p.runs()[0]);
    await advance(second, { onChange: () => setTimeout(() => p.write("../go", "")) });
    expect([second.status, (await first.done).exit, p.read("../count")]).toEqual(["done", 0, "x\n"]);
  });
});

test("a headless run takes an answer from another process, and ends its own call", async () => {
  const p = clone();
  const run = await p.open("build");
  const agent = ({ ticket }, { signal }) => {
    expect(p.json(["next"])).toMatchObject({ status: "working", work: [] });
    p.submit({ ticket }, { summary: "From elsewhere" });
    return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  };
  await advance(run, { agents: async () => agent });
  expect([run.status, run.trace.visits[0].summary, p.read("../count")]).toEqual(["done", "From elsewhere", "x\n"]);
});

test("any order of concurrent answers gives the same result, live and replayed", async () => {
  const p = clone();
  const outcomes = new Set();
  for (const picks of fc.sample(fc.array(fc.nat(), { minLength: 9, maxLength: 9 }), { seed: 4, numRuns: 6 })) {
    const run = await p.open("race");
    for (const pick of picks) {
      await advance(run);
      const work = await handOut(run);
      const { ticket, address, purpose } = work[pick % work.length].effect;
      const reply = purpose === "step" ? { output: { name: address } } : { findings: [finding("warning", address)] };
      await recordReply(run, ticket, { summary: "Done.", ...reply });
    }
    await advance(run);
    for (const { status, path, findings, result } of [stateOf(run), stateOf(await Run.load(p.root, run.id))]) {
      expect([status, result.deferred.length]).toEqual(["done", 6]);
      outcomes.add(JSON.stringify({ path, findings, result }));
    }
  }
  expect(outcomes.size).toBe(1);
});

describe("when the run cannot be written", () => {
  const ANSWER = { input: JSON.stringify({ summary: "x".repeat(20_000) }) };

  test("a full disk gives a clear error, leaves no half line, and the run goes on later", () => {
    const p = clone();
    const [build] = p.json(["start", "build"]).work;
    const journal = p.read(p.journalFile());
    // No file may grow past a few kilobytes, so the write stops in the middle of the line, as on a full disk.
    const full = p.exec("sh", ["-c", 'ulimit -f 8; exec node "$0" submit "$1"', p.runtime, build.ticket], ANSWER);
    expect([full.exit, full.stderr]).toEqual([
      1,
      expect.stringMatching(/^error: Could not use .*journal.jsonl: .*try again\.\n$/),
    ]);
    expect(p.read(p.journalFile())).toBe(journal);
    expect([p.json(["submit", build.ticket], ANSWER).status, p.read("../count")]).toEqual(["done", "x\n"]);
  });

  test("a disk that fills up at seeded points of a headless run loses no answer", async () => {
    const p = clone();
    const run = await p.open("race");
    const resume = [p.runtime, "resume", "--json", ...p.scenario({ "all/name": { output: { name: "x" } } })];
    for (const room of fc.sample(fc.nat(2000), { seed: 4, numRuns: 4, unbiased: true })) {
      const before = p.read(p.journalFile());
      const blocks = Math.ceil((before.length + room) / 512);
      const { stdout } = p.exec("sh", ["-c", `ulimit -f ${blocks}; exec node "$@"`, "sh", ...resume]);
      expect(JSON.parse(stdout).error).toEqual({
        code: "file-system",
        message: expect.stringContaining(`resume --run ${run.id}`),
      });
      expect(p.read(p.journalFile()).startsWith(before)).toBe(true);
    }
    expect(JSON.parse(p.exec("node", resume).stdout)).toMatchObject({ status: "done", used: { agents: 9 } });
  });

  test("a read-only folder gives a clear error, can still be looked at, and the run goes on later", () => {
    const p = clone();
    const [build] = p.json(["start", "build"]).work;
    // Root may write anywhere, so it runs opc as another user. Node itself may lie where that user cannot go.
    p.write("../as-user.cjs", "if (process.getuid() === 0) process.setuid(65534);\n");
    const asUser = { env: { NODE_OPTIONS: `--require ${p.path("../as-user.cjs")}` }, ...ANSWER };
    chmodSync(p.home, 0o755);
    p.exec("chmod", ["-R", "a+rX,a-w", ".opc"]);
    const [refused, shown] = [p.json(["submit", build.ticket], asUser), p.json(["status"], asUser)];
    p.exec("chmod", ["-R", "u+w", ".opc"]);
    expect([refused.exit, refused.error.message]).toEqual([
      1,
      expect.stringMatching(/\.opc\/runs.*permission was refused/),
    ]);
    expect(shown.work[0].ticket).toBe(build.ticket);
    expect(p.submit(build).status).toBe("done");
  });
});

// These files stand for what users have on disk. They must never be written anew.
test("a run and its debt stored in format 1 open, and the run finishes", () => {
  const p = clone();
  cpSync(join(REPOSITORY, "test/runtime/stored/format-1"), p.path(".opc"), { recursive: true });
  const waiting = [{ kind: "ask", address: "confirm" }];
  expect(p.json(["status"])).toMatchObject({
    path: ["build", "check", "check", "look", "confirm"],
    waiting,
    used: { agents: 2 },
  });
  expect(p.json(["debt"]).open).toMatchObject([{ kind: "skip", address: "check", accepted: { by: "dev" } }]);
  p.must("decide", "approve");
  expect([p.json(["resume"]).result, p.read("shipped.txt")]).toEqual([{ built: "Added the flag." }, "yes\n"]);
});
