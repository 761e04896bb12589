import { cpSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { advance } from "#runtime/runs/advance.ts";
import { copiesOf } from "#workspace/copy-folders.ts";
import { builtOnce, lingering, until } from "./support.ts";

const SETUP = `test ! -e "$HOME/broken" || { echo No registry; exit 4; }
test ! -e "$HOME/slow" || { ${lingering("pid")}; }
mkdir deps; touch deps/ready`;

const apart = (check) => ({
  id: "all",
  each: ["a", "b", "c"],
  concurrency: 3,
  isolate: "worktree",
  steps: [
    { id: "edit", agent: "coder", prompt: "Edit" },
    { id: "check", run: check, on: { fail: "abort" } },
  ],
});

const clone = builtOnce({
  ".gitignore": "deps\n",
  "long.txt": "1\n2\n3\n4\n5\n",
  ".opc/opc.yaml": { version: 1, vars: { setup: SETUP } },
  ".opc/flows/ship.yaml": `
    steps:
      - { id: build, agent: coder, prompt: Go }
      - { id: check, run: test -e deps/ready && test -e new.txt }
      - { id: confirm, ask: Ship it? }`,
  ".opc/flows/apart.yaml": { steps: [apart("test -e deps/ready && test ! -e bad.txt")] },
  ".opc/policies/p.yaml": `
    rules:
      - { id: frozen, write: notes.txt, during: ship, action: deny, reason: It is frozen. }`,
});

const BUILD = { build: { write: { "new.txt": "new\n" } } };
const trees = (p) => copiesOf(p.root);
const edits = (...files) => Object.fromEntries(files.map((write, n) => [`all[${n}]/edit`, { write }]));

describe("--worktree", () => {
  test("runs beside the tree's holder, from HEAD, and leaves work that git merges", () => {
    const p = clone();
    p.write("notes.txt", "half done\n");
    const holder = p.json(["start", "ship"]).run;
    expect(p.json(["run", "ship", ...p.scenario(BUILD)]).error.message).toMatch(
      new RegExp(`${holder}.*--worktree`, "s"),
    );

    const { run, worktree, exit } = p.json(["run", "ship", "--worktree", ...p.scenario(BUILD)]);
    const there = { cwd: worktree.folder };
    expect([exit, p.exists("new.txt"), p.exists("deps")]).toEqual([3, false, false]);
    expect(p.exec("git", ["status", "--short"], there).stdout).toBe("?? new.txt\n");
    expect(p.json(["decide", "approve"], there)).toMatchObject({ run, status: "done" });

    p.exec("sh", ["-c", "git add --all && git commit --quiet --message Work"], there);
    p.git("merge", worktree.branch);
    expect([p.read("new.txt"), p.read("notes.txt")]).toEqual(["new\n", "half done\n"]);
    expect(p.exec("git", ["worktree", "remove", worktree.folder]).exit).toBe(0);
    expect(p.json(["status", "--run", run])).toMatchObject({ status: "done", notices: [] });
  });

  test("in a chat, names the folder in the prompt, holds that tree and binds only it to `during` rules", () => {
    const p = clone();
    const { run, worktree, work } = p.json(["start", "ship", "--worktree"]);
    const there = { cwd: worktree.folder };
    expect(work[0].prompt).toContain(worktree.folder);
    expect(p.json(["start", "ship"], there).error.code).toBe("tree-held");
    expect([there, {}].map((place) => p.json(["guard", "rm notes.txt"], place).action)).toEqual(["deny", "none"]);
    rmSync(worktree.folder, { recursive: true });
    expect(p.json(["next"]).error.message).toContain(`stop --run ${run}`);
    expect(p.json(["stop"]).status).toBe("stopped");
  });

  test("gives agents the worktree of a project that is a subfolder, with hooks that are not committed", async () => {
    const p = clone();
    cpSync(p.path(".opc"), p.path("app/.opc"), { recursive: true });
    p.commit();
    p.writeAll({ "app/.codex/hooks.json": "{}\n", "app/.codex/opc/guard.sh": "exit 0\n" });
    p.root = p.path("app");
    const run = await p.open("ship", { worktree: true });
    const roots = [];
    const agent = async (_, { root }) => {
      roots.push(root);
      return { answer: { reply: { summary: "Done." } } };
    };
    await advance(run, { agents: async () => agent });
    expect(roots).toEqual([`${trees(p)[0]}/app`]);
    for (const file of [".codex/hooks.json", ".codex/opc/guard.sh", "deps/ready"]) {
      expect(p.exists(`${run.tree}/${file}`)).toBe(true);
    }
  });

  test("leaves nothing when the set-up fails or is interrupted, or there is no commit", async () => {
    const p = clone();
    const command = ["start", "ship", "--worktree"];
    p.write("../slow", "");
    const started = p.startOpc(command);
    await until(() => p.exists("../pid"));
    started.child.kill("SIGINT");
    expect((await started.done).stderr).toContain("Interrupted");
    p.write("../broken", "");
    expect(p.json(command).error.message).toMatch(/vars.setup exited with 4.*\nNo registry$/);
    expect([p.runs(), trees(p), p.git("branch")]).toEqual([[], [], "* main\n"]);
    rmSync(p.path(".git"), { recursive: true });
    expect(p.json(command)).toMatchObject({ exit: 2, error: { code: "no-commit" } });
  });
});

describe("isolate: worktree", () => {
  test("sets each item up, and merges their edits to one file, but not what the set-up made", () => {
    const p = clone();
    p.write("notes.txt", "mine\n");
    const answers = edits(
      { "long.txt": "one\n2\n3\n4\n5\n" },
      { "long.txt": "1\n2\n3\n4\nfive\n" },
      { "c.txt": "c\n" },
    );
    expect(p.json(["run", "apart", ...p.scenario(answers)]).status).toBe("done");
    expect(p.read("long.txt")).toBe("one\n2\n3\n4\nfive\n");
    expect(p.git("status", "--short")).toBe(" M long.txt\n M notes.txt\n?? c.txt\n");
    expect([p.exists("deps"), trees(p)]).toEqual([false, []]);
  });

  test("merges in list order whoever finishes first, and a conflict loses nothing", () => {
    const p = clone();
    const { work } = p.json(["start", "apart"]);
    const treeOf = (n) => trees(p).find((name) => name.includes(`-all-${n}-`));
    const [, second] = [0, 1, 2].map(treeOf);
    p.writeAll({ [`${treeOf(0)}/notes.txt`]: "first\n", [`${treeOf(2)}/c.txt`]: "c\n" });
    p.writeAll({ [`${second}/notes.txt`]: "second\n", [`${second}/b.txt`]: "b\n" });
    const ticketOf = (n) => work.find(({ address }) => address === `all[${n}]/edit`);
    for (const n of [2, 1]) p.submit(ticketOf(n));
    expect(p.git("status", "--short")).toBe("");

    const { waiting } = p.submit(ticketOf(0));
    expect(waiting).toMatchObject([{ address: "all[1]", reason: expect.stringContaining("notes.txt") }]);
    expect([p.read("notes.txt"), p.exists("b.txt"), p.read(`${second}/notes.txt`)]).toEqual([
      "first\n",
      false,
      "second\n",
    ]);
    p.writeAll({ "notes.txt": "both\n", [`${second}/notes.txt`]: "both\n" });
    p.must("decide", "retry");
    expect(p.json(["next"]).status).toBe("done");
    expect([p.read("notes.txt"), p.read("b.txt"), p.read("c.txt"), trees(p)]).toEqual(["both\n", "b\n", "c\n", []]);
  });

  test("a conflict that is skipped is not shown as passed, and keeps its work", () => {
    const p = clone();
    p.opc(["run", "apart", ...p.scenario(edits({ "notes.txt": "first\n" }, { "notes.txt": "second\n" }))]);
    p.must("decide", "skip", "--reason", "Later");
    expect(p.must("resume").stdout).toMatch(/is done, with 1 step skipped[\s\S]*passed, but its work was not merged/);
    const [{ problem }] = p.json(["debt"]).open[0].findings;
    expect(p.read(`${/kept in (\S+)\./.exec(problem)[1]}/notes.txt`)).toBe("second\n");
  });

  test("a run that is stopped keeps the work in its copies, and says where", () => {
    const p = clone();
    p.must("start", "apart");
    const { stdout } = p.must("stop");
    expect(trees(p).filter((name) => stdout.includes(name))).toHaveLength(3);
  });

  test("inside a run's own worktree, merges there, and keeps an item that fails as a patch", () => {
    const p = clone();
    const answers = edits({ "a.txt": "a\n" }, { "bad.txt": "b\n" }, { "c.txt": "c\n" });
    const { worktree, notices } = p.json(["run", "apart", "--worktree", ...p.scenario(answers)]);
    const there = { cwd: worktree.folder };
    expect([p.git("status", "--short"), p.exec("git", ["status", "--short"], there).stdout]).toEqual([
      "",
      "?? a.txt\n?? c.txt\n",
    ]);
    p.git("apply", /kept in (.+)/.exec(notices.join("\n"))[1]);
    expect(p.read("bad.txt")).toBe("b\n");
  });
});
