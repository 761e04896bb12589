import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { IDLE_MS } from "#runtime/runs/summary.ts";
import { project } from "#support/project.ts";
import { builtOnce, finding } from "./support.ts";

const clone = builtOnce({
  ".opc/opc.yaml": "version: 1\nfallback: say\n",
  ".opc/flows/say.yaml": "inputs: { task: string }\nsteps:\n  - { run: 'true' }\nresult:\n  said: ${{ inputs.task }}\n",
  ".opc/flows/typed.yaml": `
    inputs:
      task: string
      size: { type: integer, default: 1 }
      fast: boolean?
      files: { type: [string], default: [] }
      mode: { enum: [a, b], default: a }
    steps:
      - { run: "true" }
    result:
      got: \${{ inputs }}`,
  ".opc/flows/ship.yaml": `
    steps:
      - { id: build, agent: coder, prompt: Build it }
      - { id: verify, gate: ready, fix: coder }`,
  ".opc/flows/look.yaml": "steps:\n  - { id: look, agent: reader, prompt: Look }\n",
  ".opc/flows/confirm.yaml": "steps:\n  - { id: sure, ask: Sure? }\n  - { id: build, agent: coder, prompt: Go }\n",
  ".opc/gates/ready.yaml":
    "checks:\n  - { id: tests, run: grep -q fixed notes.txt }\n  - { id: code, review: reader }\n",
  ".opc/gates/word.yaml": `
    inputs:
      word: { type: string, default: alpha }
    checks:
      - id: has
        run: grep -q "$WORD" notes.txt
        env:
          WORD: \${{ inputs.word }}`,
  ".opc/gates/up.yaml": "checks:\n  - run: test ! -e ../down\n",
  ".opc/gates/all.yaml": "checks:\n  - gate: up\n  - run: test ! -e ../other\n  - run: test ! -e ../gone || exit 127\n",
  ".opc/flows/probe.yaml": "steps:\n  - { id: all, gate: all, on: { fail: abort, blocked: abort } }\n",
  ".opc/policies/p.yaml": "rules:\n  - { id: green, command: git push, require: up }\n",
  ".opc/runbooks/greet.yaml": "title: Greet\nmatch: [say hello]\nflow: say\n",
});

const FIX = { "verify/fix": { write: { "notes.txt": "fixed\n" } } };

describe("opc run", () => {
  test("tells its progress on stderr, and closes with an account", () => {
    const p = clone();
    const { exit, stdout, stderr } = p.opc([
      "run",
      "ship",
      ...p.scenario({ ...FIX, build: { summary: "Built\u001b[2J it" } }),
    ]);
    expect(exit).toBe(0);
    expect(stderr).toMatch(
      /start +build \(coder\)\npass +build.*\nstart +verify\/tests\nfail +verify: round 1, 1 critical finding\nstart +verify\/fix/,
    );
    expect(stdout).toMatch(
      /is done\.\nIt is scripted[\s\S]*verify passed after 1 fix \(checked by tests, code[\s\S]*Agent calls 3 of 100/,
    );
    expect(stdout + stderr).not.toContain("\u001b");
  });

  test("scripted reviews leave no evidence, even if the run ends another way", () => {
    const p = clone();
    p.write("notes.txt", "fixed\n");
    p.commit();
    expect(p.json(["run", "ship", ...p.scenario({ build: { blocked: "No" } })]).exit).toBe(3);
    p.must("decide", "retry");
    const [review] = p.submit(p.json(["next"]).work[0]).work;
    expect(p.submit(review, { findings: [] })).toMatchObject({ status: "done", scripted: true });
    expect(p.entries().findLast(({ answer }) => answer?.recorded).answer.recorded).toEqual([]);
  });

  test("needs a host only for a flow with agents, and says so before it opens a run", () => {
    const p = clone();
    expect([p.json(["run", "ship"]).error.code, p.runs()]).toEqual(["no-host", []]);
    expect(p.json(["run", "say", "two", "words"])).toMatchObject({
      exit: 0,
      scripted: false,
      result: { said: "two words" },
    });
  });

  test("converts inputs by their type; -i wins over a file", () => {
    const p = clone();
    p.write("../in.yaml", "\ufefftask: From a file\r\nsize: 5\r\nmode: b\r\n");
    const pairs = ["size=7", "fast=false", "files=a, b", "files=[c, d]"].flatMap((pair) => ["-i", pair]);
    const got = { task: "From a file", size: 7, fast: false, files: ["a, b", "c", "d"], mode: "b" };
    expect(p.json(["run", "typed", "--inputs", "../in.yaml", ...pairs]).result).toEqual({ got });
    expect(p.json(["run", "typed", "-i", "task=007=true"]).result.got.task).toBe("007=true");
  });

  test("bad input is named, and changes no file", () => {
    const p = clone();
    p.write("../list.json", [1]);
    for (const [line, message] of [
      ["typed", /inputs.task is missing[\s\S]*-i task=STRING \(required/],
      ["typed x -i size=1.5", /size must be a whole number/],
      ["typed x -i size=", /size must be a number/],
      ["typed x -i fast=yes", /true or false/],
      ["typed x -i mode=c", /one of: a, b/],
      ["typed x -i siez=2", /Did you mean "size"/],
      ["typed x -i size", /KEY=VALUE/],
      ["typed x -i task=y", /given twice/],
      ["typed x -i __proto__=y", /not a known field/],
      ["typed x --inputs nowhere.json", /nowhere.json: it does not exist/],
      ["typed x --inputs ../list.json", /must map the names/],
      ["typed x --host vim", /claude, cursor, codex/],
      ["typed x --var a=b", /needs the compiler/],
      ["tpyed", /Did you mean "typed"/],
      ["constructor", /No flow or runbook/],
      ["look words", /no required input/],
      ["say x --match y", /not both/],
      ["", /Name a flow or runbook/],
    ]) {
      const { exit, error } = p.json(["run", ...line.split(" ").filter(Boolean)]);
      expect([exit, error.message], line).toEqual([2, expect.stringMatching(message)]);
    }
    expect(p.git("status", "--porcelain", "--ignored")).toBe("");
    expect([p.json(["run", "say", "x", "--base", "nowhere"]).exit, p.runs()]).toEqual([2, []]);
  });

  test("--match picks a runbook, or else the fallback", () => {
    const p = clone();
    expect(p.json(["match", "Say  hello"])).toEqual({ runbook: "greet", score: 20, exit: 0 });
    expect(p.json(["match", "other"])).toEqual({ runbook: null, score: 0, exit: 0 });
    expect(p.json(["run", "--match", "Say hello"])).toMatchObject({ name: "greet", status: "done" });
    expect(p.json(["run", "--match", "Wave"])).toMatchObject({ name: "say", result: { said: "Wave" } });
  });

  test("the bundled runtime warns once of a stale build, and works from a subfolder", () => {
    const p = clone();
    p.write(".opc/flows/say.yaml", "steps: []\n");
    const { exit, stderr } = p.opc(["run", "--match", "Wave"], { cwd: ".opc/flows" });
    expect([exit, stderr.match(/stale.*say\.yaml/g).length]).toEqual([0, 1]);
  });
});

describe("opc status", () => {
  test("shows the only unfinished run, else the latest", () => {
    const p = clone();
    expect(p.json(["status"])).toEqual({ run: null, debt: { open: 0, security: 0 }, exit: 0 });
    expect(p.json(["next"]).error.code).toBe("no-run");
    const waiting = p.json(["start", "confirm"]).run;
    const done = p.json(["run", "say", "x"]).run;
    expect(p.json(["status"])).toMatchObject({ run: waiting, status: "waiting", exit: 0 });
    rmSync(p.path(`.opc/runs/${waiting}/summary.json`));
    p.must("stop");
    expect([p.json(["status"]).run, p.json(["status", "--run", waiting]).status]).toEqual([done, "stopped"]);
    expect(p.json(["status", "--run", "../.."]).error.code).toBe("unknown-run");
  });

  test("says so when the latest run is not the only one that could be meant", () => {
    const p = clone();
    p.opc(["start", "confirm"]);
    expect(p.must("status").stderr).toBe("");
    const { run } = p.json(["start", "confirm"]);
    expect(p.must("decide", "approve")).toMatchObject({
      stdout: expect.stringContaining(`Recorded for run ${run}`),
      stderr: expect.stringContaining("1 earlier run is unfinished"),
    });
  });

  test.each(["journal.jsonl", "script.js", "workflow.json"])(
    "names a run whose %s was edited, and lists the rest",
    (file) => {
      const p = clone();
      const [damaged, sound] = ["x", "y"].map((task) => p.json(["run", "say", task]).run);
      const path = `.opc/runs/${damaged}/${file}`;
      p.write(path, p.read(path).replace("say", "sax"));
      const error = { code: "damaged-run", message: expect.stringMatching(`${damaged} is damaged: .*${file}`) };
      expect(p.json(["resume", "--run", damaged])).toEqual({ error, exit: 1 });
      expect(p.json(["status", "--all"]).runs).toMatchObject([
        { run: damaged, error },
        { run: sound, status: "done" },
      ]);
    },
  );
});

describe("opc gate", () => {
  test("judges the files now, with inputs", () => {
    const p = clone();
    expect(p.json(["gate", "word"])).toMatchObject({ exit: 0, verdict: "pass", findings: [] });
    expect(p.json(["gate", "word", "-i", "word=omega"])).toMatchObject({
      exit: 1,
      verdict: "fail",
      findings: [{ address: "word/has" }],
    });
  });

  test("a failure takes back an earlier pass on the same files, but not a waiver", () => {
    const p = clone();
    const push = () => p.json(["guard", "git push"]).action;
    p.must("gate", "up");
    expect(push()).toBe("none");
    p.write("../down", "");
    expect([p.json(["gate", "up"]).verdict, push()]).toEqual(["fail", "deny"]);
    p.must("gate", "up", "--waive", "It is down");
    expect([p.json(["gate", "up"]).verdict, push()]).toEqual(["fail", "none"]);
  });

  test.each([
    [["down"], "deny"],
    [["down", "gone"], "deny"],
    [["other", "gone"], "none"],
  ])("in a flow and inside another gate, only its own failure takes back its pass: %j", (faults, action) => {
    const p = clone();
    p.must("gate", "up");
    for (const fault of faults) p.write(`../${fault}`, "");
    expect([p.json(["run", "probe"]).status, p.json(["guard", "git push"]).action]).toEqual(["failed", action]);
  });

  test("one that checked nothing gains no evidence from the gate around it", () => {
    const p = project({
      ".opc/gates/all.yaml": "checks:\n  - gate: quality\n  - run: 'true'\n",
      ".opc/policies/p.yaml": "rules:\n  - { id: tidy, command: git push, require: quality }\n",
    });
    expect([p.json(["gate", "all"]).verdict, p.json(["guard", "git push"]).action]).toEqual(["pass", "deny"]);
  });

  test("needs a host only when it reaches reviewers, and without one is blocked", () => {
    const p = clone();
    expect(p.json(["gate", "ready"]).verdict).toBe("fail");
    p.write("notes.txt", "fixed\n");
    const { exit, verdict, findings, run } = p.json(["gate", "ready"]);
    expect([exit, verdict, findings[0].problem]).toEqual([1, "blocked", expect.stringMatching(/start --gate ready/)]);
    expect(p.summary(run).status).toBe("stopped");
  });

  test("its runs stay out of the way, and do not pile up", () => {
    const p = clone();
    const { run } = p.json(["run", "say", "x"]);
    const judged = p.summary(p.json(["gate", "word"]).run);
    for (let day = 10; day < 35; day++) {
      const old = `200001${day}-000000-00000`;
      p.write(`.opc/runs/${old}/summary.json`, { ...judged, run: old });
    }
    p.must("gate", "word");
    expect([p.runs().length, p.json(["status"]).run]).toEqual([21, run]);
  });

  test("a waiver names who gave it and why, and is not a pass", () => {
    const p = clone();
    expect(p.json(["gate", "ready", "--waive", " "]).exit).toBe(2);
    const waived = p.json(["gate", "ready", "--waive", "The server is down"], { env: { OPC_ACTOR: "lead" } });
    expect(waived).toMatchObject({
      exit: 0,
      verdict: "waived",
      waiver: { actor: "lead", reason: "The server is down" },
    });
  });
});

describe("one writer for a work tree", () => {
  test("of many that start at once, one gets it, and the others are told the way out", async () => {
    const p = clone();
    const ends = await Promise.all([1, 2, 3, 4, 5, 6].map(() => p.startOpc(["start", "ship"]).done));
    const [holder, ...others] = p.runs();
    expect([others, ends.map(({ exit }) => exit).sort()]).toEqual([[], [0, 1, 1, 1, 1, 1]]);
    expect(ends.find(({ exit }) => exit === 1).stderr).toContain(`stop --run ${holder}`);
    expect(p.json(["start", "look"]).status).toBe("working");
    p.must("stop", "--run", holder);
    expect(p.json(["start", "ship"]).status).toBe("working");
  });

  test("a waiting run does not hold it, and cannot go on while another does", () => {
    const p = clone();
    const first = p.json(["start", "confirm"]).run;
    const second = p.json(["start", "ship"]).run;
    p.must("decide", "approve", "--run", first);
    expect(p.json(["next", "--run", first]).error).toMatchObject({
      code: "tree-held",
      message: expect.stringContaining(second),
    });
    expect(p.json(["next", "--run", second]).work).toHaveLength(1);
  });

  test("the hold of an idle run lapses, and its late answer is still kept", () => {
    const p = clone();
    const { run, work } = p.json(["start", "ship"]);
    p.write(`.opc/runs/${run}/summary.json`, {
      ...p.summary(run),
      active: new Date(Date.now() - IDLE_MS).toISOString(),
    });
    expect(p.json(["start", "ship"]).status).toBe("working");
    const late = p.json(["submit", work[0].ticket, "--run", run], { input: '{"summary":"Late"}' });
    expect([late.error.code, p.entries(run).at(-1).answer.reply]).toEqual(["tree-held", { summary: "Late" }]);
  });
});

test("a finding's text cannot drive the terminal", () => {
  const p = clone();
  p.write("notes.txt", "fixed\n");
  const { stdout } = p.opc([
    "run",
    "ship",
    ...p.scenario({ "verify/code": { findings: [finding("critical", "Bad\u001b]0;x\u0007")] } }),
  ]);
  expect(stdout).toMatch(/critical notes.txt:1 \(verify\/code\)\n +Bad\\u\{1b\}/);
});
