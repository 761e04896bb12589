import { mkdirSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { stage } from "#support/effects.ts";
import { builtProject } from "#support/project.ts";
import { ifPossible } from "#system/errors.ts";
import { copiesOf, projectOf } from "#workspace/copy-folders.ts";

const apart = (...commands) => ({ steps: [{ isolate: "worktree", steps: commands.map((run) => ({ run })) }] });

describe("a copy", () => {
  test("lies in a private folder of the user's, and leaves nothing there", async () => {
    const box = stage({ "a.txt": "a\n" });
    const { worktree } = await box.act("worktree");
    const base = box.path("../.local/state/opc");
    expect([dirname(dirname(worktree)), statSync(base).mode & 0o777, projectOf(worktree)]).toEqual([
      base,
      0o700,
      box.root,
    ]);
    await box.act("discard", { worktree, snapshot: await box.snapshot() });
    expect([box.exec("ls", ["-A", base]).stdout, copiesOf(box.root)]).toEqual(["", []]);
  });

  test.each([
    ["has node_modules above it", (box) => mkdirSync(box.path("../node_modules"))],
    ["cannot be made", (box) => box.write("../.local", "a file\n")],
    ["is inside the repository", (box) => vi.stubEnv("XDG_STATE_HOME", box.path("state"))],
  ])("goes elsewhere when that folder %s", async (_, prepare) => {
    const box = stage({ "a.txt": "a\n" });
    prepare(box);
    const { worktree } = await box.act("worktree");
    onTestFinished(() => {
      rmSync(dirname(worktree), { recursive: true, force: true });
      ifPossible(() => rmdirSync(dirname(dirname(worktree))));
    });
    expect(worktree.startsWith(box.home)).toBe(false);
    box.write(`${worktree}/a.txt`, "edited\n");
    await box.act("merge", { worktree, snapshot: await box.snapshot() });
    expect(box.read("a.txt")).toBe("edited\n");
  });

  test("that opc 0.1 left inside the project is still merged", async () => {
    const box = stage({ "a.txt": "a\n" });
    const worktree = box.path(".opc/runs/.trees/20260101-120000-abcde-step");
    const made = (await box.act("worktree")).worktree;
    mkdirSync(dirname(worktree));
    renameSync(made, worktree);
    expect([copiesOf(box.root).map((top) => basename(top)), projectOf(worktree)]).toEqual([
      [basename(worktree)],
      box.root,
    ]);
    box.write(`${worktree}/a.txt`, "edited\n");
    expect(await box.act("merge", { worktree, snapshot: await box.snapshot() })).toEqual({ conflicts: [] });
    expect([box.read("a.txt"), box.exists(worktree)]).toEqual(["edited\n", false]);
  });

  test("does not find the main tree's packages", async () => {
    const box = stage({ ".gitignore": "node_modules\n", "node_modules/lib/index.js": "" });
    const { worktree } = await box.act("worktree");
    const codeIn = async (tree) => (await box.command("node -r lib -e 0", { tree })).code;
    expect([await codeIn(undefined), await codeIn(worktree)]).toEqual([0, 1]);
  });

  test("is bound by the project's rules", () => {
    const box = builtProject({
      ".opc/flows/f.yaml": { steps: [{ agent: "coder", isolate: "worktree" }] },
      ".opc/policies/p.yaml": {
        rules: [{ id: "frozen", write: "notes.txt", during: "f", action: "deny", reason: "No." }],
      },
    });
    box.must("start", "f");
    const [copy] = copiesOf(box.root);
    const asked = [box.json(["guard", `rm '${copy}/notes.txt'`]), box.json(["guard", "rm notes.txt"], { cwd: copy })];
    expect(asked.map(({ action }) => action)).toEqual(["deny", "deny"]);
  });
});

test("copies and worktrees work in a repository that git-crypt has unlocked", () => {
  const box = builtProject({
    ".opc/flows/f.yaml": apart("grep -q plain db.key && echo more >> db.key && git commit -qam More"),
  });
  expect(box.exec("git-crypt", ["init"]).exit).toBe(0);
  box.writeAll({ ".gitattributes": "*.key filter=git-crypt diff=git-crypt\n", "db.key": "plain\n" });
  box.commit();
  expect(box.git("cat-file", "blob", "HEAD:db.key")).toContain("GITCRYPT");

  const { status, worktree } = box.json(["run", "f", "--worktree"]);
  expect([status, box.read(`${worktree.folder}/db.key`)]).toEqual(["done", "plain\nmore\n"]);
  expect([box.json(["run", "f"]).status, box.read("db.key")]).toEqual(["done", "plain\nmore\n"]);
});

test("a run's worktree has the submodules, nested ones too, with their own remotes and no network", () => {
  const box = builtProject({ ".opc/flows/f.yaml": { steps: [{ run: "cat 'my lib/inner/deep.txt'" }] } });
  const script = `
    add() { git -c protocol.file.allow=always submodule --quiet add "$1" "$2"; git commit -qm Add; }
    git init -q ../inner; (cd ../inner; echo deep > deep.txt; git add .; git commit -qm Start)
    git init -q ../lib; (cd ../lib; add "$HOME/inner" inner)
    add "$HOME/lib" "my lib"; git -c protocol.file.allow=always submodule --quiet update --init --recursive
    rm -rf ../inner ../lib`;
  expect(box.exec("sh", ["-ec", script]).exit).toBe(0);
  const settings = box.read(".git/config");

  const { status, worktree } = box.json(["run", "f", "--worktree"]);
  const there = (...args) => box.git("-C", worktree.folder, ...args);
  expect([status, there("status", "--short"), box.read(".git/config")]).toEqual(["done", "", settings]);
  expect(there("-C", "my lib", "remote", "get-url", "origin")).toBe(`${box.home}/lib\n`);
});
