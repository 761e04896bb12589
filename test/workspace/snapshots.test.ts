import {
  chmodSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { effectsAt, stage } from "#support/effects.ts";
import { LARGE_FILE_BYTES } from "#workspace/git/survey.ts";

const FILES = { "a.txt": "one\n", "src/b.txt": "two\n", ".gitignore": "*.log\n" };
const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

function withSubmodule() {
  const box = stage(FILES);
  box.write("../lib/inner.txt", "inner\n");
  box.exec("sh", ["-c", "git init -q && git add . && git commit -qm Start"], { cwd: "../lib" });
  box.git("-c", "protocol.file.allow=always", "submodule", "add", "../lib", "lib");
  box.commit();
  return box;
}

describe("a snapshot", () => {
  test("changes with an edit, and not with staging or a commit", async () => {
    const box = stage(FILES);
    const first = await box.snapshot();
    box.writeAll({ "a.txt": "more\n", "new.txt": "new\n" });
    const second = await box.snapshot();
    expect(second).not.toBe(first);
    box.write("debug.log", "ignored\n");
    box.git("add", "a.txt");
    expect(await box.snapshot()).toBe(second);
    box.commit();
    expect(await box.snapshot()).toBe(second);
  });

  test("leaves .git and the status as they were, and runs no hook", async () => {
    const box = stage(FILES);
    box.git("config", "core.splitIndex", "true");
    box.git("update-index", "--split-index");
    box.writeAll({ "a.txt": "more\n", "new.txt": "new\n" });
    box.write(".git/hooks/post-index-change", "#!/bin/sh\ntouch hooked\n", 0o755);
    const state = () => filesUnder(box.path(".git")).map((file) => [file, readFileSync(file, "hex")]);
    const before = state();
    expect(await box.changed()).toEqual(["modified a.txt", "added new.txt"]);
    expect(state()).toEqual(before);
    expect(box.git("--no-optional-locks", "status", "--porcelain")).toBe(" M a.txt\n?? new.txt\n");
  });

  test("sees files that git has been told to overlook", async () => {
    const box = stage({ ...FILES, "kept.log": "1\n", "gone.txt": "x\n" });
    box.git("add", "--force", "kept.log");
    box.commit();
    box.git("update-index", "--assume-unchanged", "a.txt", "gone.txt");
    box.git("update-index", "--skip-worktree", "src/b.txt");
    expect(await box.changed()).toEqual([]);
    box.writeAll({ "a.txt": "ONE\n", "src/b.txt": "TWO\n", "kept.log": "2\n" });
    rmSync(box.path("gone.txt"));
    expect(await box.changed()).toEqual([
      "modified a.txt",
      "deleted gone.txt",
      "modified kept.log",
      "modified src/b.txt",
    ]);
  });

  test("does not take what a sparse checkout leaves out for deleted", async () => {
    const box = stage({ ...FILES, "docs/c.txt": "three\n" });
    box.git("sparse-checkout", "set", "--sparse-index", "src");
    box.write("src/b.txt", "TWO\n");
    expect([box.exists("docs/c.txt"), await box.changed()]).toEqual([false, ["modified src/b.txt"]]);
  });

  test("sees an edit that keeps the size and the timestamp", async () => {
    const box = stage(FILES);
    const { mtime } = statSync(box.path("a.txt"));
    utimesSync(box.path(".git/index"), mtime, mtime);
    box.write("a.txt", "two\n");
    utimesSync(box.path("a.txt"), mtime, mtime);
    expect(await box.changed()).toEqual(["modified a.txt"]);
  });

  test("sees inside a submodule, before and after a commit there", async () => {
    const box = withSubmodule();
    expect(await box.changed()).toEqual([]);
    box.writeAll({ "lib/inner.txt": "edited\n", "lib/new.txt": "new\n" });
    const edited = await box.snapshot();
    expect(await box.changed()).toEqual(["modified lib/inner.txt", "added lib/new.txt"]);
    box.exec("sh", ["-c", "git add . && git commit -qm Edit"], { cwd: "lib" });
    expect(await box.changed()).toEqual(["modified lib/inner.txt", "added lib/new.txt"]);
    box.commit();
    expect([await box.snapshot(), await box.changed()]).toEqual([edited, []]);
  });

  test("takes a submodule that is not checked out as unchanged", async () => {
    const box = withSubmodule();
    box.git("submodule", "deinit", "--force", "lib");
    expect(await box.changed()).toEqual([]);
  });

  test("restores and copies the files of a submodule", async () => {
    const box = withSubmodule();
    const snapshot = await box.snapshot();
    const { worktree } = await box.act("worktree");
    expect(await box.snapshot(worktree)).toBe(snapshot);
    box.write(`${worktree}/lib/inner.txt`, "merged\n");
    await box.act("merge", { worktree, snapshot });
    expect(box.read("lib/inner.txt")).toBe("merged\n");
    await box.act("restore", { snapshot });
    expect(box.read("lib/inner.txt")).toBe("inner\n");
  });

  test("works for a project that is itself a submodule, whose settings name its work tree", async () => {
    const box = withSubmodule();
    const lib = effectsAt(box.path("lib"));
    const { worktree } = await lib.act("worktree");
    expect((await lib.command("git rev-parse --show-toplevel", { tree: worktree })).stdout).toBe(`${worktree}\n`);
  });

  test.each([
    ["a shallow clone", 'git clone -q --depth 1 "file://$PWD" ../copy'],
    [
      "a partial clone",
      'git config uploadpack.allowFilter true && git clone -q --filter=blob:none "file://$PWD" ../copy',
    ],
    [
      "SHA-256",
      "mkdir ../copy && cp a.txt ../copy && cd ../copy && git init -q --object-format=sha256 && git add . && git commit -qm A",
    ],
  ])("works in %s", async (_, script) => {
    const box = stage(FILES);
    box.commit();
    box.exec("sh", ["-c", script]);
    box.write("../copy/film.bin", Buffer.alloc(LARGE_FILE_BYTES + 1));
    const copy = effectsAt(box.path("../copy"));
    const [snapshot, { worktree }] = [await copy.snapshot(), await copy.act("worktree")];
    rmSync(`${worktree}/a.txt`);
    expect((await copy.command("git log", { tree: worktree })).code).toBe(0);
    await copy.act("merge", { worktree, snapshot });
    expect(await copy.changed()).toEqual(["deleted a.txt", "added film.bin"]);
    expect(await copy.scan("secrets")).toEqual([]);
  });

  test("survives a nested repository, and its removal", async () => {
    const box = stage(FILES);
    box.writeAll({ "fresh/x.txt": "x\n", "cloned/y.txt": "y\n" });
    box.exec("git", ["init", "-q"], { cwd: "fresh" });
    box.exec("sh", ["-c", "git init -q && git add . && git commit -qm Start"], { cwd: "cloned" });
    box.git("worktree", "add", "--detach", "checkouts/other");
    expect(await box.changed()).toEqual(["added cloned/y.txt", "added fresh/x.txt"]);
    const snapshot = await box.snapshot();
    rmSync(box.path("cloned"), { recursive: true });
    expect(await box.act("change", { since: { snapshot }, globs: [], patch: true })).toMatchObject({ total: 1 });
  });

  test.each([
    ["no repository", () => {}],
    ["no commit", (box) => box.git("init", "-q")],
    [
      "a repository above that ignores the project",
      (box) => box.exec("sh", ["-c", "git init -q; echo '*' > .gitignore"], { cwd: ".." }),
    ],
  ])("works with %s", async (_, prepare) => {
    const box = stage({ ...FILES, "debug.log": "x\n" }, { git: false });
    prepare(box);
    await box.begin({ writes: false });
    expect(await box.changed("run")).toEqual(["added .gitignore", "added a.txt", "added src/b.txt"]);
    const snapshot = await box.snapshot();
    const { worktree } = await box.act("worktree");
    box.write(`${worktree}/a.txt`, "edited\n");
    expect(await box.act("merge", { worktree, snapshot })).toEqual({ conflicts: [] });
    expect(box.read("a.txt")).toBe("edited\n");
    await box.act("restore", { snapshot });
    expect(box.read("a.txt")).toBe("one\n");
  });

  test("hashes a large untracked file without copying it", async () => {
    const box = stage(FILES);
    box.write("film.bin", Buffer.alloc(LARGE_FILE_BYTES + 1));
    const first = await box.snapshot();
    const id = box.git("hash-object", "film.bin").trim();
    expect(filesUnder(box.path(".opc/runs")).filter((file) => file.endsWith(id.slice(2)))).toEqual([]);
    box.write("a.txt", "more\n");
    const { patch } = await box.act("change", { since: "head", globs: [], patch: true });
    expect(box.read(patch)).toMatch(/Not shown.*film\.bin[\s\S]*\+more/);
    box.write("film.bin", Buffer.alloc(LARGE_FILE_BYTES + 1, 1));
    expect(await box.act("edits", { snapshot: first })).toMatchObject({ changed: ["a.txt", "film.bin"] });
  });

  test("works in a linked worktree, and in a subfolder, where it holds only the project", async () => {
    const box = stage({ ...FILES, "apps/we:b/.opc/dist/opc.mjs": "built\n", "apps/we:b/c.txt": "c\n" });
    box.git("worktree", "add", "--detach", "../linked");
    const inner = effectsAt(box.path("../linked/apps/we:b"));
    expect(await inner.changed()).toEqual([]);
    box.writeAll({
      "../linked/a.txt": "outside\n",
      "../linked/apps/we:b/c.txt": "C\n",
      "../linked/apps/we:b/d.txt": "d\n",
    });
    expect(await inner.changed()).toEqual(["modified c.txt", "added d.txt"]);
  });

  test("is not misled by the variables that git sets for a hook", async () => {
    const box = stage(FILES);
    box.write("a.txt", "more\n");
    const plain = await box.snapshot();
    vi.stubEnv("GIT_DIR", "elsewhere");
    vi.stubEnv("GIT_WORK_TREE", "src");
    vi.stubEnv("GIT_INDEX_FILE", ".git/index.lock");
    expect(await box.snapshot()).toBe(plain);
    expect((await box.command("git status --porcelain")).stdout).toBe(" M a.txt\n");
  });

  test("gives a plain patch whatever the user's git settings", async () => {
    const box = stage({ ...FILES, ".gitattributes": "*.txt -diff\n" });
    const settings =
      "[core]\nautocrlf=true\nsafecrlf=true\nignoreStat=true\n[diff]\nexternal=false\nnoprefix=true\n[color]\nui=always\n";
    box.write("../.gitconfig", settings);
    box.write("a.txt", "one\nmore\n");
    const { patch } = await box.act("change", { since: "head", globs: [], patch: true });
    expect(box.read(patch)).toContain("--- a/a.txt\n+++ b/a.txt\n@@ -1 +1,2 @@\n one\n+more\n");
  });

  test("takes odd names, links, modes, and files that became folders", async () => {
    const box = stage({ ...FILES, "run.sh": "true\n" });
    const snapshot = await box.snapshot();
    const names = ["--help", ":(top)x", "a*b", "line\nbreak", 'say "hi"', "ünï cödé"];
    box.writeAll(Object.fromEntries(names.map((name) => [name, "x\n"])));
    if (process.platform === "linux") writeFileSync(Buffer.from(`${box.root}/caf\xe9`, "latin1"), "x\n");
    rmSync(box.path("a.txt"));
    box.write("a.txt/inside", "x\n");
    rmSync(box.path("src"), { recursive: true });
    symlinkSync("a.txt", box.path("src"));
    chmodSync(box.path("run.sh"), 0o755);
    expect(await box.changed()).toEqual(
      expect.arrayContaining(
        [...names, "a.txt/inside", "src"].map((name) => `added ${name}`).concat("deleted src/b.txt", "modified run.sh"),
      ),
    );
    const edited = await box.snapshot();
    const { patch } = await box.act("restore", { snapshot });
    expect(box.git("status", "--porcelain")).toBe("");
    box.git("apply", patch);
    expect(await box.snapshot()).toBe(edited);
  });

  test("holds the conflict markers of an unfinished merge", async () => {
    const box = stage(FILES);
    box.exec("sh", [
      "-c",
      "git switch -qc other; echo x > a.txt; git commit -qam X; git switch -q main; echo y > a.txt; git commit -qam Y; git merge other",
    ]);
    expect(await box.changed()).toEqual(["modified a.txt"]);
  });

  test("leaves out what opc generates, and the debt ledger", async () => {
    const own = [
      ".opc/dist/opc.mjs",
      ".opc/debt/3f9a1c20.json",
      ".claude/opc/guard.sh",
      ".claude/agents/opc-coder.md",
      ".codex/skills/opc/SKILL.md",
    ];
    const box = stage({ ...FILES, [own[0]]: "old\n", [own[2]]: "old\n" });
    const listing = (paths) => Object.fromEntries(paths.map((path) => [path, "hash"]));
    const mine = [".claude/agents/opc-mine.md", ".claude/hooks/opc-notify.sh", ".codex/skills/opc/mine.sh"];
    box.writeAll({
      ".opc/dist/build.json": { outputs: listing([`hosts/claude/${own[3]}`]) },
      // A line that was added to a record hides nothing.
      ".claude/opc/installed.local": { files: listing([own[3], "a.txt", ...mine]) },
      ".codex/opc/installed": { files: listing([own[4], ...mine]) },
    });
    const first = await box.snapshot();
    box.writeAll(Object.fromEntries(own.map((path) => [path, "new\n"])));
    expect([await box.snapshot(), await box.changed()]).toEqual([first, []]);
    box.writeAll({ ".opc/flows/opc-x.yaml": "x\n", ".claude/agents/opcodes.md": "x\n" });
    expect(await box.changed()).toEqual(["added .claude/agents/opcodes.md", "added .opc/flows/opc-x.yaml"]);
    const snapshot = await box.snapshot();
    const { worktree } = await box.act("worktree");
    for (const path of [...mine, "a.txt"]) box.write(`${worktree}/${path}`, "mine\n");
    await box.act("merge", { worktree, snapshot });
    expect(await box.changed({ snapshot })).toEqual([...mine.map((path) => `added ${path}`), "modified a.txt"]);
  });
});

describe("the change", () => {
  test("of a run that writes is what happened since it began", async () => {
    const box = stage(FILES);
    box.write("a.txt", "earlier\n");
    await box.begin({ writes: true });
    box.write("new.txt", "new\n");
    expect(await box.changed("run")).toEqual(["added new.txt"]);
    expect(await box.changed("head")).toEqual(["modified a.txt", "added new.txt"]);
  });

  test("of any other is the branch with what is uncommitted, or is from --base", async () => {
    const box = stage(FILES);
    box.exec("sh", ["-c", "git branch work; echo x > later.txt; git add .; git commit -qm Later; git switch -q work"]);
    box.write("a.txt", "committed\n");
    box.commit();
    await box.begin({ writes: false });
    expect(await box.changed("run")).toEqual(["modified a.txt"]);
    box.write("new.txt", "new\n");
    await box.begin({ writes: false });
    expect(await box.changed("run")).toEqual(["modified a.txt", "added new.txt"]);
    await box.begin({ writes: false, ref: "HEAD" });
    expect(await box.changed("run")).toEqual(["added new.txt"]);
    await box.begin({ writes: false, ref: "main" });
    expect(await box.changed("run")).toEqual(["modified a.txt", "added new.txt"]);
    for (const ref of ["mian", "--all"])
      await expect(box.begin({ writes: false, ref })).rejects.toMatchObject({ code: "unknown-base", exit: 2 });
  });

  test("lists 200 files, and matches globs against all", async () => {
    const box = stage(FILES);
    box.writeAll(Object.fromEntries(Array.from({ length: 201 }, (_, n) => [`many/${n}.txt`, "x\n"])));
    box.write("z/.hidden/x.ts", "x\n");
    const globs = [["**/*.ts"], ["src/**"], ["z", "!**/*.ts"], ["./many/"]];
    const { files, total, touched } = await box.act("change", { since: "head", globs, patch: false });
    expect([files.length, total, touched]).toEqual([200, 202, [true, false, false, true]]);
  });

  test("grounds locations, a deleted file's too", async () => {
    const box = stage(FILES);
    rmSync(box.path("src/b.txt"));
    const [present, missing] = [
      ["a.txt", "./a.txt:1", "a.txt:1:4", "src", "src/b.txt:1"],
      ["a.txt:2", "a.txt:0", "nope.txt", "", "a\0b"],
    ];
    expect(await box.act("locate", { locations: [...present, ...missing], since: "head" })).toEqual({ missing });
  });

  test("that cannot be read is a failure, never an empty change", async () => {
    const box = stage(FILES);
    expect((await box.act("edits", { snapshot: "1".repeat(40) })).error).toMatch(/Start a new run/);
    box.write(".git/index", "rubbish");
    expect((await box.act("snapshot")).error).toMatch(/index/);
    vi.stubEnv("PATH", box.home);
    expect((await box.act("snapshot")).error).toMatch(/git was not found/);
  });
});
