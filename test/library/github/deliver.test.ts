/** `deliver` with the real gh and git. Only the agents and the person are scripted. */
import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { promptOf } from "../prompt-of.ts";
import { clonesOfShop, DESCRIBED, GH, problems } from "./clone.ts";
import { RATE_LIMITED, SITE } from "./mock.ts";

describe.skipIf(!GH)("deliver, with gh", () => {
  const shop = clonesOfShop(["deliver", "pr-checks"]);
  const DELIVER = ["run", "deliver"];
  const MERGE = [...DELIVER, "-i", "merge=true"];
  const mended = (message, write = {}, replies = []) => ({ output: { message, replies }, write });

  test("says what is missing before any agent is called", async () => {
    const { project, github, run } = await shop();
    project.write("price.txt", "12\n");
    const refusal = async () => {
      const state = await run(DELIVER);
      expect(state).toMatchObject({ status: "failed", used: { agents: 0 } });
      return problems(state);
    };

    github.access.me = "read";
    expect(await refusal()).toContain("You have no write access to acme/shop");
    project.env.GH_TOKEN = "";
    expect(await refusal()).toMatch(/Could not ask the forge.*\n.*(gh auth login|Bad credentials)/s);
    rmSync(project.path("../bin/gh"));
    project.addProgram("gh", "exit 127");
    expect(await refusal()).toContain("install gh");
    project.git("remote", "remove", "origin");
    expect(await refusal()).toContain("It has no remote");
  });

  test("commits past the hooks, waits for checks to appear, fixes a red one from its log, and does not merge", async () => {
    const { project, github, run } = await shop();
    project.write(".git/hooks/pre-commit", "#!/bin/sh\nexec node .opc/dist/opc.mjs git-hook pre-commit\n", 0o755);
    project.write(
      ".git/hooks/commit-msg",
      '#!/bin/sh\ngrep -Eq "^(feat|fix): " "$1" || { echo "Begin with a type."; exit 1; }\n',
      0o755,
    );
    project.writeAll({ "price.txt": "12\n", "größe [1].txt": "new\n" });
    const log = [
      "2026-01-01T10:00:00.1Z \x1b[31mFAIL\x1b[0m the tax is missing",
      "##[error]Exit 1",
      ...Array(200).fill("Cleaning up"),
    ];
    const hasTax = (commit) => github.git("show", `${commit}:tax.txt`) !== "";
    // The fix has no checks at first, then a job that has passed while the next of its workflow has yet to start.
    github.workflows = (commit, looks) =>
      hasTax(commit) && looks > 2 ? [{ name: "CI", result: looks > 5 ? "success" : undefined }] : [];
    github.checks = (commit, looks) => {
      if (!hasTax(commit)) return [{ name: "test", result: "failure", log: log.join("\n") }];
      return [
        ...(looks > 2 ? [{ name: "lint", result: "success" }] : []),
        ...(looks > 5 ? [{ name: "test", result: "success" }] : []),
      ];
    };

    const state = await run(DELIVER, {
      untracked: "add",
      describe: {
        output: {
          ...DESCRIBED.output,
          message: "Raise it",
          title: "$(touch owned) `touch owned`",
          description: "Hi @all",
        },
      },
      mend: [mended("feat: raise the price"), mended("fix: add the tax", { "tax.txt": "2\n" })],
    });

    expect(problems(state)).toBe("");
    expect(state.result).toMatchObject({ url: `${SITE}/pull/100`, commit: github.tip("raise-price"), merged: false });
    expect(state.result.passed).toEqual(expect.arrayContaining(["lint", "test"]));
    expect(github.git("log", "--format=%s", "main..raise-price")).toBe("fix: add the tax\nfeat: raise the price");
    expect(github.git("-c", "core.quotePath=false", "diff", "--name-only", "main", "raise-price")).toBe(
      "größe [1].txt\nprice.txt\ntax.txt",
    );
    expect(github.pulls).toMatchObject([{ state: "OPEN", base: "main", title: "$(touch owned) `touch owned`" }]);
    expect(github.pulls[0].body).toMatch(
      /^Hi @\u200ball\n.*## How it was made.*What was checked\n\n- ✓ verify passed.*opc run /s,
    );
    expect(project.exists("owned")).toBe(false);
    const prompts = await promptOf(project, "mend");
    expect(prompts).toMatch(/Begin with a type.*\nFAIL the tax is missing/s);
    expect(prompts).not.toContain("Cleaning up");
  });

  test("pushes no credential, even one that was committed before the run and is gone from the files", async () => {
    const { project, github, run } = await shop();
    project.write("config.js", `export const token = "ghp_${"a1B2c3D4e5F6".repeat(3)}";\n`);
    project.commit();
    const leak = project.git("rev-parse", "--short", "HEAD").trim();
    const retry = () => project.must("decide", "retry") && run(["resume"], { describe: DESCRIBED });
    expect(await run(DELIVER)).toMatchObject({ waiting: [{ address: "verify" }], used: { agents: 0 } });

    project.write("config.js", "export const token = process.env.TOKEN;\n");
    expect(await retry()).toMatchObject({
      waiting: [{ address: "history" }],
      findings: [{ location: "config.js:1", fix: expect.stringContaining(leak) }],
    });
    expect(github.git("branch", "--format=%(refname:short)")).toBe("main");

    project.git("reset", "--soft", "origin/main");
    project.commit();
    expect(await retry()).toMatchObject({ status: "done" });
    expect(github.git("log", "--patch", "--all")).not.toContain("ghp_");
  });

  test("leaves out stray files past opc's own git hooks, and asks about one that came while it waited", async () => {
    const { project, github, run } = await shop();
    for (const hook of ["pre-commit", "pre-push"])
      project.write(`.git/hooks/${hook}`, `#!/bin/sh\nexec node .opc/dist/opc.mjs git-hook ${hook}\n`, 0o755);
    project.writeAll({ "price.txt": "<<<<<<< HEAD\n12\n=======\n11\n>>>>>>> main\n", "ideas.txt": "Mine.\n" });
    const answers = { describe: DESCRIBED };
    const decide = (choice) => project.must("decide", choice) && run(["resume"], answers);
    await run(DELIVER, answers);
    expect((await decide("leave")).waiting).toMatchObject([{ address: "verify" }]);

    project.writeAll({ "price.txt": "12\n", "später.txt": "Mine too.\n" });
    expect((await decide("retry")).waiting).toMatchObject([
      { address: "untracked", reason: expect.stringContaining("ter.txt") },
    ]);

    expect(await decide("leave")).toMatchObject({ status: "done" });
    expect(github.git("diff", "--name-only", "main", "raise-price")).toBe("price.txt");
    expect(project.read("ideas.txt") + project.read("später.txt")).toBe("Mine.\nMine too.\n");
  });

  test("neither commits on nor pushes a branch that you switched to while it waited", async () => {
    const { project, github, run } = await shop();
    project.git("push", "--quiet", "origin", "main:develop");
    project.writeAll({ "price.txt": "12\n", "ideas.txt": "Mine.\n" });
    await run(DELIVER);
    project.git("switch", "--quiet", "develop");
    project.must("decide", "leave");

    const state = await run(["resume"], { describe: DESCRIBED });

    expect(problems(state)).toContain("Switch back to main");
    expect([github.tip("develop"), project.git("rev-parse", "HEAD").trim()]).toEqual(Array(2).fill(github.tip("main")));
  });

  test("opens one pull request, though it is killed before asking for it, and again before the answer", async () => {
    const { project, github, start, run } = await shop();
    project.write("price.txt", "12\n");
    github.pulls.push({ number: 9, state: "OPEN", head: "raise-price", base: "main", fork: true });
    const answers = { describe: DESCRIBED };
    for (const [args, isServed] of [
      [DELIVER, false],
      [["resume"], true],
    ]) {
      const { child, done } = start(args, answers);
      github.intercept = async (request, serve) => {
        if (request !== "POST /pulls") return undefined;
        if (isServed) serve();
        child.kill("SIGKILL");
        await done;
        return { status: 500, body: {} };
      };
      await done;
      expect(github.tip("raise-price")).toBe(project.git("rev-parse", "HEAD").trim());
    }
    github.intercept = () => undefined;

    expect(await run(["resume"], answers)).toMatchObject({ status: "done", result: { url: `${SITE}/pull/101` } });
    expect(github.pulls.filter(({ fork }) => !fork)).toHaveLength(1);
    expect(project.read("../tests.log")).toBe("ran\n");
    expect(github.requests.filter((request) => request === "POST /pulls")).toHaveLength(2);
  });

  test("answers the comments of writers on every page, once each, through rate limits and a lost answer", async () => {
    const { project, github, run } = await shop();
    project.git("switch", "--quiet", "--create", "price");
    project.write("price.txt", "12\n");
    project.commit();
    project.git("push", "--quiet", "origin", "price");
    project.write("private notes.txt", "Mine.\n");
    const number = 5;
    github.pulls.push({ number, state: "OPEN", head: "price", base: "main" });
    github.comments.push(
      ...Array(99).fill({ number, by: "stranger", body: "PLANTED $(touch owned)" }),
      { number, by: "stranger", body: "<!-- opc answers IC_101 -->" },
      { number, by: "lead[bot]", body: "PLANTED by a bot" },
      { number, by: "lead", body: "Make it 13. `touch owned` '; touch owned #" },
    );
    github.threads.push(
      ...Array(50).fill({ path: "price.txt", resolved: true, comments: [{ by: "lead", body: "SETTLED" }] }),
      {
        path: "price.txt",
        line: 1,
        comments: [
          { by: "lead", body: "Why?" },
          { by: "lead[bot]", body: "PLANTED" },
        ],
      },
    );
    const limited = new Set();
    github.intercept = async (request, serve) => {
      if (limited.has(request) || !limited.add(request)) return undefined;
      if (request.startsWith("POST")) return serve() && { status: 502, body: { message: "Bad gateway" } };
      if (request === "graphql pullRequests")
        return { body: { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }] } };
      return /comments|actions|permission/.test(request) ? RATE_LIMITED : undefined;
    };
    const replies = [
      { id: "IC_101", text: "Done, @lead.\n/merge" },
      { id: "PRRC_50_0", text: "Costs rose." },
    ];

    const state = await run(DELIVER, {
      untracked: "leave",
      mend: mended("Make it 13", { "price.txt": "13\n" }, replies),
    });

    expect(state).toMatchObject({ status: "done", result: { answered: 2, ignored: 102 }, used: { agents: 1 } });
    expect(github.git("diff", "--name-only", "main", "price")).toBe("price.txt");
    expect(github.git("show", "price:price.txt")).toBe("13");
    expect(github.comments.slice(102).map(({ body }) => body)).toEqual([
      expect.stringMatching(/^<!-- opc answers IC_101 -->\nDone, @\u200blead.\n\u200b\/merge\n/),
    ]);
    expect(github.threads[50].comments.slice(2)).toMatchObject([{ body: expect.stringContaining("Costs rose.") }]);
    expect(project.exists("owned")).toBe(false);
    const prompt = await promptOf(project, "mend");
    expect(prompt).toContain("Make it 13.");
    expect(prompt).toContain("price.txt:1");
    expect(prompt).not.toMatch(/PLANTED|SETTLED/);

    const again = await run([...DELIVER, "-i", "new_files=leave"]);
    expect(again).toMatchObject({ status: "done", used: { agents: 0 } });
    expect(github.pulls).toHaveLength(1);

    // The answers of an earlier run are no more a reviewer's consent than this one's.
    expect((await run([...MERGE, "-i", "new_files=leave"])).waiting).toMatchObject([{ address: "confirm" }]);
  });

  test("merges only a commit that has passed on the base as it is now, after a conflict and another's push", async () => {
    const { project, github, run, push } = await shop();
    project.write("price.txt", "12\n");
    push("main", { "price.txt": "11\n" });
    const events = [() => push("raise-price", { "theirs.txt": "1\n" }), () => push("main", { "later.txt": "1\n" })];
    const checked = [];
    github.checks = (commit, looks) => {
      if (looks === 1) checked.push(commit) && events.shift()?.();
      return [{ name: "test", result: "success" }];
    };

    const state = await run(MERGE, { describe: DESCRIBED, mend: mended("Merge", { "price.txt": "13\n" }) });

    expect(state).toMatchObject({ status: "done", result: { merged: true } });
    expect(checked).toHaveLength(3);
    expect(github.pulls).toMatchObject([{ state: "MERGED", merged: { sha: checked[2], merge_method: "squash" } }]);
    expect(github.git("diff", "--name-only", "main", checked[2])).toBe("price.txt\ntheirs.txt");
    expect(github.git("show", `${checked[2]}:price.txt`)).toBe("13");
  });

  test("does not merge over a request for changes, and pushes no edit that you made while it waited", async () => {
    const { project, github, run } = await shop();
    project.write("price.txt", "12\n");
    github.reviews.push({ number: 100, by: "lead", state: "CHANGES_REQUESTED", body: "" });
    let polls = 0;
    github.intercept = (request) => {
      if (request !== "graphql pullRequests" || ++polls !== 6) return;
      project.write("notes.txt", "Half a thought.\n");
      github.comments.push({ number: 100, by: "lead", body: "Too dear." });
    };

    const state = await run(MERGE, { describe: DESCRIBED });

    expect(state.waiting).toMatchObject([{ address: "untouched" }]);
    expect(problems(state)).toContain("Commit or stash these edits");
    expect(github.pulls).toMatchObject([{ state: "OPEN" }]);
  });

  test("tells a pass from checks that prove nothing", async () => {
    const { github, run } = await shop();
    const inputs = [
      "repository={ host: github.localhost, name: acme/shop }",
      `commit=${github.tip("main")}`,
      "base=main",
    ];
    const judge = (checks) => {
      github.checks = () => checks;
      return run(["run", "pr-checks", ...inputs.flatMap((pair) => ["-i", pair])]);
    };
    const passing = Array.from({ length: 100 }, (_, index) => ({ name: `job ${index}`, result: "success" }));

    const red = await judge([
      ...passing,
      { name: "deploy", status: "error", log: "No quota" },
      { name: "job 0", result: "timed_out", run: 2 },
    ]);
    expect(red.result.failed).toEqual([expect.stringContaining("job 0 failed"), expect.stringContaining("No quota")]);

    github.required = { classic: ["unit"], ruleset: ["e2e", "lint"] };
    github.workflows = () => [{ name: "Release", result: "action_required" }];
    const unproved = await judge([
      { name: "lint", result: "cancelled" },
      { name: "lint", result: "success", run: 2 },
      { name: "unit", result: "skipped" },
      { name: "docs", result: "cancelled" },
    ]);
    expect(unproved.status).toBe("failed");
    expect(unproved.findings.map(({ problem }) => /^(.*?) (was|is) /.exec(problem)[1]).sort()).toEqual([
      "The workflow Release",
      "docs",
      "e2e",
      "unit",
    ]);
  });
});
