/** `opc test` fakes commands and scans. These runs script only the agents, so the library's shell is really run. */
import { describe, expect, test } from "vitest";
import { folder } from "#support/project.ts";
import { problems, projectWith, run } from "./real-runs.ts";

describe("deploy-watch", () => {
  /** The live system is a file outside the project. It holds the error rate of whatever was deployed last. */
  function releaseWithErrors(rate) {
    const vars = { deploy: "cp errors.txt ../live.txt", measure: "cat ../live.txt" };
    const project = projectWith("deploy-watch", vars, { "errors.txt": "1\n", "../live.txt": "1\n" });
    project.writeAll({ "errors.txt": `${rate}\n`, "new file.txt": "new\n" });
    project.commit();
    return project;
  }
  const watch = (project) =>
    run(project, { flow: "deploy-watch", inputs: { threshold: 2, wait: 0 }, answers: { approve: "approve" } });

  test("leaves a healthy release in place", () => {
    const project = releaseWithErrors(1.5);
    expect(watch(project)).toMatchObject({ status: "done", result: { before: 1, after: 1.5 } });
    expect(project.read("../live.txt")).toBe("1.5\n");
  });

  test("reverts a bad release with a new commit, deploys that, and fails", () => {
    const project = releaseWithErrors(9);
    const release = project.git("rev-parse", "HEAD");

    expect(watch(project)).toMatchObject({ exit: 1, status: "failed" });
    expect(project.read("../live.txt")).toBe("1\n");
    expect(project.git("rev-parse", "HEAD~1")).toBe(release);
    expect(project.git("diff", "HEAD~2")).toBe("");
  });

  test("reverts, and pushes the revert, though git's hooks have no evidence for the good files", () => {
    const vars = {
      test: "true",
      deploy: "git push -q ../live.git HEAD:main",
      measure: "git -C ../live.git show main:errors.txt",
    };
    const project = folder({
      ".opc/opc.yaml": { version: 1, use: { flows: ["deploy-watch"], policies: ["green"] }, vars },
      ".opc/policies/team.yaml": { rules: [{ id: "green-push", command: "git push", require: "verify" }] },
      ".gitignore": ".opc/dist\n",
      "errors.txt": "1\n",
    });
    project.git("clone", "--quiet", "--bare", ".", "../live.git");
    project.write("errors.txt", "9\n");
    project.commit();
    project.must("install", "git");
    project.write(".git/hooks/commit-msg", "#!/bin/sh\nexit 1\n", 0o755);
    project.must("gate", "verify");

    expect(watch(project)).toMatchObject({ exit: 1, status: "failed" });
    expect(project.git("-C", "../live.git", "log", "-1", "--format=%s", "main")).toMatch(/^Revert/);
    expect(project.git("-C", "../live.git", "show", "main:errors.txt")).toBe("1\n");
  });

  test("deploys nothing that is uncommitted", () => {
    const project = releaseWithErrors(1.5);
    project.write("errors.txt", "0\n");
    expect(problems(watch(project))).toContain("Commit these changes first");
    expect(project.read("../live.txt")).toBe("1\n");
  });
});

describe("work that is only said to be done", () => {
  test("build does not pass an implementer who changes nothing", () => {
    const outcome = run(projectWith("build", { test: "true" }), { flow: "build", inputs: { task: "Add a flag" } });
    expect(outcome).toMatchObject({ status: "waiting", waiting: [{ address: "changed" }] });
  });

  test("review does not pass when there is nothing to review", () => {
    expect(run(projectWith("review", {}), { flow: "review" })).toMatchObject({ status: "failed", used: { agents: 0 } });
  });

  const reproduced = (address, write) => ({ [address]: { output: { test: "sums", failure: "1 is not 2" }, write } });

  test("fix-bug notices that the test which reproduced the bug was deleted", () => {
    const project = projectWith("fix", { test: "! grep -q sums sum.test.js" }, { "sum.test.js": "// Tests.\n" });
    const outcome = run(project, {
      flow: "fix-bug",
      inputs: { task: "One and one is one" },
      answers: {
        ...reproduced("reproduce/write", { "sum.test.js": 'test("sums", () => expect(sum(1, 1)).toBe(2));\n' }),
        "fix/mend/implement": { write: { "sum.test.js": "// Tests.\n", "sum.js": "// Looked at.\n" } },
      },
    });
    expect(outcome).toMatchObject({ status: "waiting", waiting: [{ address: "fix/mend/kept-tests" }] });
    expect(problems(outcome)).toContain("sums");
  });

  test("reproduce does not take a missing test command for a failing test", () => {
    const project = projectWith("reproduce", { test: "./no-such-runner # of tests" });
    const outcome = run(project, {
      flow: "reproduce",
      inputs: { task: "It crashes" },
      answers: reproduced("write", {}),
    });
    expect(outcome).toMatchObject({ status: "waiting", waiting: [{ address: "red", kind: "blocked" }] });
  });

  test("stage does not let a document's author change code", () => {
    const outcome = run(projectWith("stage", {}), {
      flow: "stage",
      inputs: { brief: "Look back.", file: "./my (old) docs/a.md", sections: ["Notes"] },
      answers: { draft: { write: { "my (old) docs/a.md": "# Notes\n\nIt went well.\n", "app.js": "unreviewed\n" } } },
    });
    expect(outcome).toMatchObject({ status: "waiting", findings: [{ location: "app.js" }] });
  });
});

describe("without a command", () => {
  test("verify says that it ran no tests, and quality does not pass", () => {
    const project = folder({ ".opc/opc.yaml": { version: 1, use: { gates: ["verify", "quality"] } } });
    expect(problems(project.json(["gate", "verify"]))).toContain("No tests were run");
    expect(project.json(["gate", "quality"])).toMatchObject({ exit: 1, verdict: "blocked" });
  });

  test("a flow that needs one is refused, with the name of each var", () => {
    const project = folder({ ".opc/opc.yaml": { version: 1, use: { flows: ["optimize", "deploy-watch"] } } });
    const { exit, diagnostics } = project.json(["check"]);
    const errors = diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
    expect(exit).toBe(2);
    for (const name of ["test", "measure", "deploy"]) expect(errors.join("\n")).toContain(`vars.${name}`);
  });
});

describe("verify", () => {
  test("sends no fixer after a suite that ran out of time, and names the var to raise", () => {
    const flow = { steps: [{ id: "check", gate: "verify", fix: "implementer" }] };
    const project = projectWith("f", { test: "sleep 30", verify_timeout: "300ms" }, { ".opc/flows/f.yaml": flow });

    const outcome = run(project, { flow: "f" });

    expect([outcome.status, outcome.used.agents]).toEqual(["waiting", 0]);
    expect(problems(outcome)).toContain("0.3 seconds. If it needs longer, raise vars.verify_timeout in .opc/opc.yaml");
  });

  test("runs the format check, and does not warn of a project that has none", () => {
    const vars = { test: "true", lint: "true", typecheck: "true" };
    const failing = projectWith("review", { ...vars, format_check: "echo a.js is untidy; exit 1" });
    failing.write(".opc/gates/ready.yaml", "checks: [{ gate: verify }]");
    const without = projectWith("build-verify", vars);

    expect(problems(failing.json(["gate", "ready"]))).toContain("a.js is untidy");
    expect(without.json(["check"]).diagnostics).toEqual([]);
  });
});
