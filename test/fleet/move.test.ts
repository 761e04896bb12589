import { cpSync, mkdirSync, readFileSync, readlinkSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Sandbox } from "#support/sandbox.ts";
import { copiesOf } from "#workspace/copy-folders.ts";
import { Team } from "./support.ts";

const TOKEN = `ghp_${"a1B2c3D4e5".repeat(3)}f6G7h8`;
const FILES = {
  ".gitignore": "installed\n",
  ".gitattributes": "*.txt text\n",
  "gone.txt": "old\n",
  ".opc/flows/ask.yaml": {
    steps: [
      { id: "make", run: 'echo x >> "$HOME/count"; cat "$HOME/token"' },
      { ask: "Go on?" },
      { run: 'test -f installed && test "$SEEN" = "$(cat "$HOME/token")"', env: { SEEN: "${{ steps.make.stdout }}" } },
    ],
  },
  ".opc/flows/commit.yaml": {
    steps: [{ agent: "coder" }, { ask: "Go on?" }, { run: "true" }],
    result: "${{ change.files }}",
  },
  ".opc/flows/apart.yaml": { steps: [{ id: "part", agent: "coder", isolate: "worktree" }] },
  ".opc/flows/undo.yaml": {
    steps: [
      { isolate: "restore", steps: [{ ask: "Go on?" }, { run: "false", on: { fail: "abort" } }], on: { fail: "next" } },
    ],
  },
};

let built: Team;
beforeAll(() => {
  built = new Team(FILES, { fleet: { state: "../state.git" }, vars: { setup: "touch installed" } });
});
afterAll(() => built.remove());

/** A clone `here`, and the options for another. */
function twoClones() {
  const here = new Sandbox({}, { git: false });
  onTestFinished(() => here.remove());
  cpSync(built.state, join(here.home, "state.git"), { recursive: true });
  for (const folder of [".", "../other"]) here.git("clone", "--quiet", built.origin, folder);
  here.write("../token", TOKEN);
  return { here, there: { cwd: "../other" } };
}

const answer = (box, { work: [{ ticket }] }, options = {}) =>
  box.json(["submit", ticket], { input: '{"summary":"Done."}', ...options });

test("a run moves with its files to the byte, and goes on in one clone at a time", () => {
  const { here, there } = twoClones();
  const { run } = here.json(["start", "ask"]);
  here.write('new "é"\n.txt', "one\r\ntwo\r\n");
  here.write("tool.sh", "true\n", 0o755);
  symlinkSync("notes.txt", here.path("link"));
  rmSync(here.path("gone.txt"));
  here.git("add", "tool.sh");
  here.write("../other/stray.txt", "mine\n");
  here.must("push");

  expect(here.json(["resume"]).error.message).toContain(`opc pull ${run}`);
  expect(here.json(["decide", "approve", "--run", run]).error.code).toBe("run-moved");
  expect(here.json(["status", "--run", run])).toMatchObject({ status: "waiting", path: ["make", "ask-2"] });
  expect(here.opc(["pull", run], there)).toMatchObject({ exit: 0, stderr: expect.stringContaining("stray.txt") });
  expect(here.json(["pull", run]).error.message).toContain("is in the clone of");

  const changes = (cwd) => here.exec("git", ["status", "--short", "--", ":!stray.txt"], { cwd }).stdout;
  expect(changes("../other")).toBe(changes("."));
  expect([here.read('../other/new "é"\n.txt'), readlinkSync(here.path("../other/link"))]).toEqual([
    "one\r\ntwo\r\n",
    "notes.txt",
  ]);
  expect(statSync(here.path(`../other/.opc/runs/${run}/private`)).mode & 0o077).toBe(0);
  expect(here.exec("git", ["log", "--all", "--format=%s"], there).stdout).toBe("Work\n");

  here.write("../other/tool.sh", "false\n");
  here.opc(["decide", "approve"], there);
  here.opc(["push"], there);
  here.must("pull", run);
  expect(here.json(["resume"]).status).toBe("done");
  expect([here.read("../count"), here.read("tool.sh"), here.read("stray.txt")]).toEqual(["x\n", "false\n", "mine\n"]);
});

test("what a run has committed is still its change in the other clone, whose branch keeps its own commits", () => {
  const { here, there } = twoClones();
  const started = here.json(["start", "commit"]);
  here.write("committed.txt", "work\n");
  here.commit();
  here.write("loose.txt", "more\n");
  answer(here, started);
  here.must("push");
  here.exec("git", ["commit", "--allow-empty", "--message", "Theirs"], there);

  const as = { ...there, env: { GIT_COMMITTER_EMAIL: "other@example.com" } };
  for (const args of [
    ["pull", started.run],
    ["decide", "approve"],
  ])
    here.opc(args, as);
  expect(here.json(["next"], as).result).toEqual(["committed.txt", "loose.txt"]);
  expect(here.exec("git", ["branch", "--format=%(HEAD) %(refname:short) %(subject)"], there).stdout).toBe(
    `  main Theirs\n* opc/${started.run} Work\n`,
  );
});

test("a run's own worktree and a step's open copy move too", () => {
  const { here, there } = twoClones();
  const started = here.json(["start", "apart", "--worktree"]);
  const [copy] = copiesOf(started.worktree.folder);
  here.write(join(copy, "half.txt"), "half\n");
  here.must("push");

  const { worktree } = here.json(["pull", started.run], there);
  expect(worktree.folder).not.toBe(started.worktree.folder);
  expect(answer(here, here.json(["next"], there), there).status).toBe("done");
  expect(readFileSync(join(worktree.folder, "half.txt"), "utf8")).toBe("half\n");
  expect(here.exists("../other/half.txt")).toBe(false);
});

test("a step can be undone in another clone than it began in", () => {
  const { here, there } = twoClones();
  here.write("notes.txt", "before\r\n");
  const { run } = here.json(["start", "undo"]);
  here.write("notes.txt", "during\n");
  here.must("push");

  for (const args of [["pull", run], ["decide", "approve"], ["next"]]) here.opc(args, there);
  expect(here.read("../other/notes.txt")).toBe("before\r\n");
});

test("a push that fails leaves the run here, and a pull never replaces an edit", () => {
  const { here, there } = twoClones();
  const { run } = here.json(["start", "ask"]);
  renameSync(here.path("../state.git"), here.path("../away"));
  expect(here.json(["push"]).error.code).toBe("state-unreachable");
  renameSync(here.path("../away"), here.path("../state.git"));
  here.write("../state.git/hooks/pre-receive", "#!/bin/sh\nexit 1\n", 0o755);
  expect(here.json(["push"]).error.code).toBe("state-refused");
  expect(here.json(["status"])).toMatchObject({ run, status: "waiting" });

  rmSync(here.path("../state.git/hooks/pre-receive"));
  here.must("push");
  here.write("../other/notes.txt", "unsaved\n");
  expect(here.json(["pull", run], there).error.message).toContain("would replace your edits to notes.txt");
  expect(here.read("../other/notes.txt")).toBe("unsaved\n");
  expect(here.json(["pull", "20200101-000000-abcde"], there).error.code).toBe("unknown-run");
  expect(here.opc(["pull", run]).exit).toBe(0);
});

test("a pull that is tried again takes the run from the remote, and never the copy that was pushed", () => {
  const { here, there } = twoClones();
  const { run } = here.json(["start", "ask"]);
  cpSync(here.path(`.opc/runs/${run}`), here.path("../old"), { recursive: true });
  here.must("push");
  // As if the push had been cut off just after it arrived.
  cpSync(here.path("../old"), here.path(`.opc/runs/.pushed/${run}`), { recursive: true });
  for (const args of [["pull", run], ["decide", "approve"], ["next"], ["push"]]) here.opc(args, there);

  here.write(".git/index.lock", "");
  expect(here.json(["pull", run]).error.code).toBe("git");
  rmSync(here.path(".git/index.lock"));
  expect(here.json(["pull", run]).status).toBe("done");
});

test("a pull takes back a run whose push never arrived, but not one that was dropped from the remote", () => {
  const { here } = twoClones();
  const { run } = here.json(["start", "ask"]);
  mkdirSync(here.path(".opc/runs/.pushed"));
  renameSync(here.path(`.opc/runs/${run}`), here.path(`.opc/runs/.pushed/${run}`));
  expect(here.json(["pull", run]).status).toBe("waiting");

  here.must("push");
  here.git("push", "--quiet", "../state.git", "--delete", `refs/opc/runs/${run}`, `refs/opc/cards/${run}`);
  expect(here.json(["pull", run]).error.code).toBe("unknown-run");
});

test("a pull never replaces an ignored file, folder or link", () => {
  const { here, there } = twoClones();
  const { run } = here.json(["start", "ask"]);
  for (const name of ["file", "folder", "link/file", "shared/new"]) here.write(name, "theirs\n");
  here.must("push");
  here.write("../other/.git/info/exclude", "/file\n/folder\n/link\n/shared\n");
  const mine = ["other/file", "other/folder/inner", "outside/file", "other/shared/old"];
  for (const name of mine) here.write(`../${name}`, "mine\n");
  symlinkSync("../outside", here.path("../other/link"));
  const refs = here.git("ls-remote", "../state.git");

  expect(here.json(["pull", run], there).error).toMatchObject({
    code: "edits-in-the-way",
    message: expect.stringContaining("ignores here: file, folder/inner, link. Move"),
  });
  for (const name of mine) expect(here.read(`../${name}`)).toBe("mine\n");
  expect(here.git("ls-remote", "../state.git")).toBe(refs);

  for (const name of ["file", "folder", "link"]) renameSync(here.path(`../other/${name}`), here.path(`../${name}`));
  expect(here.opc(["pull", run], there).exit).toBe(0);
  expect([here.read("../other/shared/old"), here.read("../other/shared/new")]).toEqual(["mine\n", "theirs\n"]);
});

test("a damaged checkpoint is refused, with the field that is wrong", () => {
  const { here, there } = twoClones();
  const { run } = here.json(["start", "ask"]);
  here.must("push");
  const state = (args, input = "") => here.exec("git", ["--git-dir", "../state.git", ...args], { input }).stdout.trim();
  const ref = `refs/opc/runs/${run}`;
  const sound = JSON.parse(state(["show", `${ref}:checkpoint.json`]));

  for (const [field, value] of Object.entries({
    copies: [{ name: "../../x", deleted: [] }],
    worktree: "../../x",
    head: "--quiet",
    source: "main",
    deleted: undefined,
  })) {
    const text = JSON.stringify({ ...sound, work: { ...sound.work, [field]: value } });
    const tree = state(["mktree"], `100644 blob ${state(["hash-object", "-w", "--stdin"], text)}\tcheckpoint.json\n`);
    state(["update-ref", ref, state(["commit-tree", "-m", "Damaged", tree])]);
    expect(here.json(["pull", run], there).error).toMatchObject({
      code: "damaged-run",
      message: expect.stringContaining(`work.${field}`),
    });
  }
});

test("a checkpoint in a newer format is refused", () => {
  const { here } = twoClones();
  const run = "20300101-000000-abcde";
  const state = (args, input = "") => here.exec("git", ["--git-dir", "../state.git", ...args], { input }).stdout.trim();
  const newer = JSON.stringify({ format: 2, card: { run } });
  const tree = state(["mktree"], `100644 blob ${state(["hash-object", "-w", "--stdin"], newer)}\tcheckpoint.json\n`);
  for (const kind of ["runs", "cards"])
    state(["update-ref", `refs/opc/${kind}/${run}`, state(["commit-tree", "-m", newer, tree])]);

  for (const args of [
    ["pull", run],
    ["fleet", "status"],
  ])
    expect(here.json(args).error.code).toBe("newer-format");
});
