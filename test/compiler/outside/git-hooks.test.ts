import { rmSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { findProgram } from "#support/programs.ts";
import { builtProject, folder } from "#support/project.ts";
import { OPC } from "#support/sandbox.ts";
import { TEAM, within } from "./team.ts";

const NOT_PASSED = { exit: 1, stderr: expect.stringContaining('The gate "verify" has not passed') };
const PRE_COMMIT = ".git/hooks/pre-commit";

function team() {
  const box = builtProject(TEAM);
  box.git("init", "--quiet", "--bare", "../remote.git");
  box.git("remote", "add", "origin", "../remote.git");
  return box;
}

function guarded() {
  const box = team();
  box.must("install", "git");
  return box;
}

const commit = (box, options?) => box.exec("git", ["commit", "--all", "--allow-empty", "--message", "Work"], options);
const push = (box, refs, options?) => box.exec("git", ["push", "origin", ...refs], options);

describe("a commit", () => {
  test("needs evidence for the very files that it holds, and no rule for agents alone stops it", () => {
    const box = guarded();
    box.write("notes.txt", "one\n");
    expect(commit(box)).toMatchObject(NOT_PASSED);

    box.git("add", "notes.txt");
    box.write("notes.txt", "two\n");
    box.must("gate", "verify");
    expect(box.exec("git", ["commit", "--message", "Stale"]).stderr).toContain(
      "would differ from the files that passed",
    );
    expect(commit(box).exit).toBe(0);

    box.write("notes.txt", "three\n");
    expect(commit(box)).toMatchObject(NOT_PASSED);
    expect(box.git("show", "HEAD:notes.txt")).toBe("two\n");
  });

  test("in a linked worktree is judged by that tree", () => {
    const box = guarded();
    const there = { cwd: "../other" };
    box.must("gate", "verify");
    box.git("worktree", "add", "--quiet", there.cwd);
    box.write("../other/notes.txt", "elsewhere\n");

    expect(commit(box, there)).toMatchObject(NOT_PASSED);
    box.opc(["gate", "verify"], there);
    expect(commit(box, there).exit).toBe(0);
  });

  test("is refused without a build, and goes through on a branch without opc", () => {
    const box = guarded();
    rmSync(box.path(".opc/dist"), { recursive: true });
    expect(commit(box)).toMatchObject({ exit: 1, stderr: expect.stringContaining("opc build") });

    rmSync(box.path(".opc"), { recursive: true });
    expect(commit(box).exit).toBe(0);
  });

  test("is judged by a build that the project's own opc makes on demand", () => {
    const box = guarded();
    rmSync(box.path(".opc/dist"), { recursive: true });
    box.write(".git/info/exclude", "node_modules\n");
    box.write("node_modules/.bin/opc", `#!/bin/sh\nexec node "${OPC}" "$@"\n`, 0o755);
    box.write("notes.txt", "unchecked\n");

    expect(commit(box)).toMatchObject(NOT_PASSED);
  });

  test("is judged by a project that is only a folder of the repository", () => {
    const box = folder(within("apps/it's $web", TEAM));
    const there = { cwd: "apps/it's $web" };
    expect(box.opc(["install", "git"], there).exit).toBe(0);
    box.write(`${there.cwd}/status.txt`, "good\nbetter\n");

    expect(commit(box)).toMatchObject(NOT_PASSED);
    box.opc(["gate", "verify"], there);
    expect(commit(box).exit).toBe(0);
  });
});

describe("a push", () => {
  test("needs evidence for the commit that is pushed, whatever is on disk", () => {
    const box = guarded();
    box.write("status.txt", "bad\n");
    box.git("commit", "--all", "--no-verify", "--message", "Bad");
    box.write("status.txt", "good\n");
    box.must("gate", "verify");

    expect(push(box, ["main"])).toMatchObject({ exit: 1, stderr: expect.stringContaining("pass on what is pushed") });
    expect(push(box, ["main:draft"]).exit).toBe(0);
    expect(push(box, [":draft"]).exit).toBe(0);
    expect(box.git("ls-remote", "origin")).toBe("");

    commit(box);
    expect(push(box, ["main"]).exit).toBe(0);
    expect(box.git("ls-remote", "origin")).toContain(box.git("rev-parse", "HEAD").trim());
  });

  test("is judged when its local ref has a space, and refused when the refs cannot be read", () => {
    const box = guarded();
    expect(push(box, ["HEAD@{0 seconds ago}:refs/heads/main"])).toMatchObject(NOT_PASSED);
    expect(box.opc(["git-hook", "pre-push"], { input: "main\n" }).exit).toBe(2);
  });

  test("of claimed work is for its holder alone", () => {
    const box = guarded();
    const as = (actor) => ({ env: { OPC_ACTOR: actor } });
    box.opc(["start", "look", "--subject", "PAY-1"], as("first"));

    expect(push(box, ["main:work"], as("second"))).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('first holds "PAY-1"'),
    });
    expect(push(box, ["main:work"], as("first")).exit).toBe(0);
  });
});

describe("beside other hooks", () => {
  test("a person's hooks still run, still read the refs, and come back byte for byte", () => {
    const box = team();
    const theirs = {
      [PRE_COMMIT]: "#!/usr/bin/env bash\nset -eu\nexec touch ../committed",
      ".git/hooks/pre-push": '#!/bin/sh\n{ echo "$1"; cat; } > ../pushed\nexit 0\n',
    };
    for (const [path, text] of Object.entries(theirs)) box.write(path, text, 0o750);
    box.must("install", "git");
    expect(box.must("install", "git").stdout).toContain("git is up to date.");

    expect(commit(box)).toMatchObject(NOT_PASSED);
    box.must("gate", "verify");
    expect([commit(box).exit, push(box, ["main"]).exit]).toEqual([0, 0]);
    expect(box.exists("../committed")).toBe(true);
    expect(box.read("../pushed")).toMatch(/^origin\nrefs\/heads\/main \w{40} refs\/heads\/main 0{40}\n$/);

    box.must("uninstall", "git");
    for (const [path, text] of Object.entries(theirs)) expect(box.read(path)).toBe(text);
    expect(statSync(box.path(PRE_COMMIT)).mode & 0o777).toBe(0o750);
  });

  test("opc's own hooks pass ShellCheck, and uninstall deletes them", ({ skip }) => {
    const box = guarded();
    const { exit, stdout } = box.exec("shellcheck", [PRE_COMMIT, ".git/hooks/pre-push"], {
      env: { PATH: process.env.PATH },
    });
    box.must("uninstall");

    expect(box.exists(PRE_COMMIT)).toBe(false);
    skip(exit === null, "shellcheck is not installed");
    expect({ exit, stdout }).toEqual({ exit: 0, stdout: "" });
  });

  test.each([
    [
      "Husky",
      ".husky/pre-commit",
      (box) => {
        box.writeAll({ ".husky/_/h": "", ".husky/pre-commit": "true\n" });
        box.write(".husky/_/pre-commit", "#!/bin/sh\nexec sh -e .husky/pre-commit\n", 0o755);
        box.git("config", "core.hooksPath", ".husky/_");
      },
    ],
    [
      "pre-commit",
      `${PRE_COMMIT}.legacy`,
      (box) => box.write(PRE_COMMIT, '#!/bin/sh\n# File generated by pre-commit\nexec "$0.legacy"\n', 0o755),
    ],
    ["core.hooksPath", "hooks/pre-commit", (box) => box.git("config", "core.hooksPath", "hooks")],
  ])("with a set-up like that of %s, the block goes into %s", (_, path, setUp) => {
    const box = team();
    setUp(box);

    expect(box.json(["install", "git"]).targets[0].changes[0].path).toBe(path);
    expect(commit(box)).toMatchObject(NOT_PASSED);
  });

  test("Lefthook gets a file of settings, whose command refuses", () => {
    const box = team();
    box.write("lefthook.yml", "pre-commit: {}\n");
    box.must("install", "git");
    expect(box.must("install", "git").stdout).toContain("git is up to date.");

    expect(parse(box.read("lefthook.yml")).extends).toEqual(["lefthook-opc.yml"]);
    const settings = parse(box.read("lefthook-opc.yml"));
    expect(settings["pre-push"].commands.opc.use_stdin).toBe(true);
    expect(box.exec("sh", ["-c", settings["pre-commit"].commands.opc.run]).exit).toBe(1);
    box.must("uninstall", "git");
    expect([box.exists("lefthook-opc.yml"), box.read("lefthook.yml")]).toEqual([false, "pre-commit: {}\n"]);
  });

  test.for([
    ["lefthook.yml", "extends:\r\n# Shared.\r\n- team.yml\r\ncolors: false\r\n"],
    [".config/lefthook.toml", "[pre-commit]\nparallel = true\n"],
  ])("the real Lefthook judges a commit and a push in a linked worktree, with %s", ([file, text], { skip }) => {
    const lefthook = findProgram("lefthook");
    skip(!lefthook, "lefthook is not installed");
    const box = team();
    box.writeAll({ [file]: text, "team.yml": "pre-commit: {}\n" });
    box.must("install", "git");
    box.commit();
    box.git("worktree", "add", "--quiet", "../linked");
    expect(box.exec(lefthook, ["install"]).exit).toBe(0);

    const options = { cwd: "../linked", env: { LEFTHOOK_BIN: lefthook } };
    for (const { exit, stdout, stderr } of [commit(box, options), push(box, ["HEAD:main"], options)]) {
      expect({ exit, stderr: stdout + stderr }).toMatchObject(NOT_PASSED);
    }
    box.must("uninstall", "git");
    expect(box.read(file)).toBe(text);
  });

  test("the real Lefthook judges a push in which it sees no changed file", ({ skip }) => {
    const lefthook = findProgram("lefthook");
    skip(!lefthook, "lefthook is not installed");
    const box = team();
    box.writeAll({ "lefthook.yml": "pre-commit: {}\n", "old.txt": "old\n" });
    box.must("install", "git");
    box.commit();
    box.git("push", "--quiet", "--set-upstream", "origin", "main");
    box.git("switch", "--quiet", "--create", "other");
    box.git("rm", "--quiet", "old.txt");
    box.commit();
    box.git("switch", "--quiet", "main");
    const options = { env: { LEFTHOOK_BIN: lefthook } };
    expect(box.exec(lefthook, ["install"]).exit).toBe(0);
    const refusal = (refs) => {
      const { exit, stdout, stderr } = push(box, refs, options);
      return { exit, stderr: stdout + stderr };
    };

    expect(refusal(["other:main"])).toMatchObject(NOT_PASSED);
    box.git("merge", "--quiet", "other");
    expect(refusal(["main"])).toMatchObject(NOT_PASSED);
    box.must("gate", "verify");
    expect(refusal(["main"]).exit).toBe(0);
  });

  test("an earlier block in Lefthook's local settings moves to a file that is committed", () => {
    const box = team();
    const old = "# >>> opc: added by `opc install git`\npre-push: {}\n# <<< opc\n";
    box.writeAll({ "lefthook.yml": "", "lefthook-local.yml": `colors: false\n${old}` });
    box.must("install", "git");

    expect(box.read("lefthook-local.yml")).toBe("colors: false\n");
    expect(parse(box.read("lefthook-opc.yml"))).toMatchObject({
      "pre-push": { commands: { opc: { files: "echo lefthook-opc.yml" } } },
    });
  });

  test.each([
    ["is not a shell script", (box) => box.write(PRE_COMMIT, "#!/usr/bin/env python3\n", 0o755)],
    ["is not executable", (box) => box.write(PRE_COMMIT, "#!/bin/sh\n", 0o644)],
    ["serves other repositories too", (box) => box.git("config", "core.hooksPath", box.path("../hooks"))],
    ["exists already", (box) => box.writeAll({ "lefthook.yml": "", "lefthook-opc.yml": "" })],
    ['Add "lefthook-opc.yml" to its `extends`', (box) => box.write("lefthook.json", "{}")],
    ["not in a git repository", (box) => rmSync(box.path(".git"), { recursive: true })],
  ])("nothing is changed where the problem is: %s", (problem, setUp) => {
    const box = team();
    setUp(box);

    const { exit, targets } = box.json(["install", "git"]);

    expect(exit).toBe(1);
    expect(targets[0].changes).toEqual([]);
    expect(targets[0].problems[0]).toContain(problem);
  });

  test("a call that a person added by hand counts as installed, and a comment does not", () => {
    const box = team();
    box.write(PRE_COMMIT, "#!/bin/sh\nopc git-hook pre-commit\n", 0o755);
    box.write(".git/hooks/pre-push", "#!/bin/sh\n# opc git-hook pre-push\n", 0o755);

    expect(box.json(["install", "git"]).targets[0].changes).toEqual([
      { action: "update", path: ".git/hooks/pre-push" },
    ]);
  });
});
