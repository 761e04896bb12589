/** `loop` and `unattended`, with real commands, commits and hooks. */
import { describe, expect, test } from "vitest";
import { problems, projectWith, run } from "./real-runs.ts";

const unit = (task, covers, needs = []) => ({ task, covers, needs, verify: "Read it", review: "Its spelling" });

/** What `build-verify` asks of each unit, besides the build itself. */
const reviewed = (at) => ({
  [`${at}/spec/write`]: {
    output: {
      outcomes: [
        { outcome: "greeting.txt says bonjour", verification: "grep bonjour greeting.txt" },
        { outcome: "The English word is gone", verification: "! grep hello greeting.txt" },
        { outcome: "A missing file makes the check fail with an error", verification: "Run the tests without it" },
      ],
      constraints: ["It stays one line"],
      out_of_scope: ["Other languages"],
    },
  },
  [`${at}/reviewers/pick`]: { output: { reviewers: ["backend", "pm"] } },
  [`${at}/test-design/design`]: {
    output: { cases: [{ steps: "Read it", expected: "bonjour", covers: ["OUT-1", "OUT-2", "OUT-3"] }] },
  },
  [`${at}/test-execute/execute`]: {
    output: { graphical: false, cases: [{ id: "CASE-1", passed: true, observed: "bonjour" }] },
    write: { "$OPC_ARTIFACTS/evidence/case 1.txt": "$ cat greeting.txt\nbonjour\n" },
  },
});
const handOver = (message) => ({ output: { decisions: [], message } });
const history = (project, count) => project.git("log", `-${count}`, "--format=%s", "--name-status").split(/\n+/);

describe("loop", () => {
  const greeter = () => projectWith("loop", { test: "test ! -f half.txt" }, { "old.txt": "old\n" });

  test("commits each unit through the hooks, undoes one that is stuck, drains, and leaves a stray file alone", () => {
    const project = greeter();
    project.write("stray.md", "mine\n");
    project.write(".git/hooks/commit-msg", '#!/bin/sh\ngrep -q "^feat: " "$1" || { echo "No type"; exit 1; }\n', 0o755);

    const outcome = run(project, {
      flow: "loop",
      inputs: { task: "Greet in French and German" },
      answers: {
        survey: { output: { notes: "One file.", scope: ["French", "German"] } },
        split: [
          { output: { units: [unit("Say bonjour", [1]), unit("Say hallo", [2])] } },
          { output: { units: [unit("Say salut", [1])] } },
        ],
        ...reviewed("units/unit"),
        "units[0]/unit/build/implement": [{ write: { "half.txt": "broken\n" } }, { write: { "fr.txt": "salut\n" } }],
        "units[0]/unit/build/verify/strategist": { summary: "It cannot be said.", wall: "blocked" },
        "units[1]/unit/build/implement": {
          write: { "de [*].txt": "hallo\n", "old.txt": null, "stray.md": "mine, edited meanwhile\n" },
        },
        "units[0]/hand-over": handOver("feat: say $(salut)"),
        "units[1]/hand-over": handOver("Say hallo"),
        "units[1]/commit/refused/mend": { output: { message: "feat: say hallo" } },
        "whole/scope/reviewers/auditor": {
          findings: [{ severity: "warning", problem: "No capital", why: "It starts a sentence.", fix: "Use one." }],
        },
        themes: { output: { themes: [{ message: "feat: use a capital", warnings: [1] }] } },
        "drain/mend/fix": { write: { "fr.txt": "Salut\n" } },
      },
    });

    expect(outcome).toMatchObject({ status: "done", findings: [] });
    expect(history(project, 3).filter(Boolean)).toEqual([
      "feat: use a capital",
      "M\tfr.txt",
      "feat: say $(salut)",
      "A\tfr.txt",
      "feat: say hallo",
      "A\tde [*].txt",
      "D\told.txt",
    ]);
    expect(project.git("status", "--short", "--", ":!.opc")).toBe("?? stray.md\n");
  });

  test("does not start on uncommitted edits", () => {
    const project = greeter();
    project.write("old.txt", "mine\n");

    const outcome = run(project, { flow: "loop", inputs: { task: "Greet" } });

    expect(outcome).toMatchObject({ status: "failed", used: { agents: 0 } });
    expect(problems(outcome)).toMatch(/M old\.txt\nCommit or stash these edits.*-i commit=false/);
  });
});

describe("unattended", () => {
  const scenario = (write) => ({
    flow: "unattended",
    inputs: { task: "Greet in French" },
    answers: {
      "work/survey": { output: { notes: "One file.", scope: ["A French greeting"] } },
      "work/split": { output: { units: [unit("Say bonjour", [1])] } },
      ...reviewed("work/units/unit"),
      "work/units/unit/build/implement": { write: { "greeting.txt": "bonjour\n", ...write } },
      "work/units/hand-over": handOver("Say bonjour"),
      report: { output: { report: "It greets in French.", lessons: [{ lesson: "Mind $(the)\nshell", proof: "ls" }] } },
    },
  });
  const greeter = () =>
    projectWith(
      "unattended",
      { test: "grep bonjour greeting.txt" },
      { "greeting.txt": "hello\n", ".opc/lessons.md": "- An earlier lesson\n" },
    );

  test("refuses the main branch, and on another commits a file that is off limits only once it is accepted", () => {
    const project = greeter();
    const head = project.git("rev-parse", "HEAD");
    const risky = scenario({ "db/migrations/2.sql": "DROP TABLE greetings;\n" });
    expect(run(project, risky)).toMatchObject({ status: "failed", path: ["safe"] });

    project.git("switch", "--create", "french");

    const halted = run(project, risky);
    expect(halted).toMatchObject({ waiting: [{ address: "work/units[0]/commit/off-limits" }] });
    expect(project.git("rev-parse", "HEAD")).toBe(head);

    project.must("accept", halted.findings.find(({ acceptable }) => acceptable).id, "--reason", "It is meant.");
    project.must("decide", "retry");

    expect(project.json(["resume", "--scenario", project.path("../scenario.yaml")]).status).toBe("done");
    expect(project.git("show", "--name-only", "HEAD~1")).toMatch(/\.opc\/accepted\/.*db\/migrations\/2\.sql/s);
  });

  test("commits its work and then its lesson, as one line of text, where git's hooks require `verify` and a file is stray", () => {
    const project = greeter();
    project.write(".opc/policies/team.yaml", { rules: [{ id: "green", command: "git commit", require: "verify" }] });
    project.must("build");
    project.commit();
    project.must("install", "git");
    project.git("switch", "--create", "french");
    project.write("notes.txt", "Mine.\n");

    const outcome = run(project, scenario());

    expect(outcome).toMatchObject({ status: "done", result: expect.stringMatching(/^It greets/) });
    expect(outcome.findings).toMatchObject([{ address: "baseline", severity: "suggestion" }]);
    expect(project.read(".opc/lessons.md")).toBe("- An earlier lesson\n- Mind $(the) shell (Shown by: ls)\n");
    expect(project.git("log", "-2", "--format=%s")).toBe("Add to the lessons\nSay bonjour\n");
    expect(project.git("status", "--short")).toBe("?? notes.txt\n");
  });
});
