import {
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { effectsAt, stage } from "#support/effects.ts";
import { LARGE_FILE_BYTES } from "#workspace/git/survey.ts";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
const FILES = { "a.txt": LINES, "src/b.txt": "two\n", "logo.bin": Uint8Array.of(0, 1, 2), ".gitignore": ".env\n" };
const large = (fill) => Buffer.alloc(LARGE_FILE_BYTES + 1, fill);

// These go by snapshots alone, as the scripts of opc 0.1 do. exact.test.ts has what a checkpoint adds.
describe("restore", () => {
  test("undoes a step, spares earlier edits and the index, and keeps a patch that applies", async () => {
    const box = stage(FILES);
    box.writeAll({ "a.txt": "earlier\n", "draft.txt": "mine\n" });
    box.git("add", "a.txt");
    chmodSync(box.path("draft.txt"), 0o600);
    const snapshot = await box.snapshot();
    box.writeAll({
      "a.txt": "bad\n",
      "draft.txt": "bad\n",
      "deep/er/new.txt": "bad\n",
      "logo.bin": Uint8Array.of(0, 9),
    });
    rmSync(box.path("src"), { recursive: true });
    const attempt = await box.snapshot();

    const answer = await box.act("restore", { snapshot, ticket: "undo" });
    expect(box.git("status", "--porcelain")).toBe("M  a.txt\n?? draft.txt\n");
    expect([box.read("draft.txt"), statSync(box.path("draft.txt")).mode & 0o777, box.exists("deep")]).toEqual([
      "mine\n",
      0o600,
      false,
    ]);
    // As after a crash halfway.
    box.write("a.txt", "bad\n");
    expect(await box.act("restore", { snapshot, ticket: "undo" })).toEqual(answer);
    box.git("apply", answer.patch);
    expect(await box.snapshot()).toBe(attempt);
  });

  test("gives no patch when nothing changed", async () => {
    const box = stage(FILES);
    expect(await box.act("restore", { snapshot: await box.snapshot() })).toEqual({});
  });

  test("keeps ignored files that the step brought into view, and removes those it hid", async () => {
    const box = stage({
      ...FILES,
      ".gitignore": ".env\ncache/\nkey\n",
      ".env": "A=1\n",
      key: "k\n",
      "cache/.gitignore": "x\n",
    });
    const snapshot = await box.snapshot();
    box.writeAll({ ".gitignore": "hidden.txt\n", "hidden.txt": "x\n" });
    box.git("add", "key");
    await box.act("restore", { snapshot });
    expect([".env", "key", "cache/.gitignore", "hidden.txt"].map((name) => box.exists(name))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  test("never destroys a large untracked file", async () => {
    const box = stage(FILES);
    box.writeAll({ "kept.bin": large(1), "edited.bin": large(2) });
    const snapshot = await box.snapshot();
    box.writeAll({ "edited.bin": large(3), "made.bin": large(4), "a.txt": "bad\n" });
    expect((await box.act("restore", { snapshot, ticket: "undo" })).error).toMatch(
      /could not be put back.*: edited\.bin\./,
    );
    expect([box.read("a.txt"), readFileSync(box.path("kept.bin"))[0], readFileSync(box.path("edited.bin"))[0]]).toEqual(
      [LINES, 1, 3],
    );
    box.write("edited.bin", large(2));
    const { patch } = await box.act("restore", { snapshot, ticket: "undo" });
    expect([box.exists("made.bin"), box.exists(`${patch}.files/made.bin`)]).toEqual([false, true]);
  });

  test.each(["true", "input"])("keeps line endings under core.autocrlf=%s", async (setting) => {
    const box = stage(FILES);
    box.git("config", "core.autocrlf", setting);
    box.write("dos.txt", "a\r\n");
    const snapshot = await box.snapshot();
    box.writeAll({ "a.txt": "bad\n", "dos.txt": "bad\r\n" });
    await box.act("restore", { snapshot });
    expect([box.read("a.txt"), box.read("dos.txt")]).toEqual([LINES, "a\r\n"]);
  });

  test("goes through the user's filters, in a subfolder too", async () => {
    const box = stage({ "app/.gitattributes": "*.txt filter=turn\n" });
    for (const way of ["clean", "smudge"]) box.git("config", `filter.turn.${way}`, "tr a-z n-za-m");
    box.write("app/a.txt", "plain\n");
    const app = effectsAt(box.path("app"));
    const snapshot = await app.snapshot();
    box.write("app/a.txt", "bad\n");
    await app.act("restore", { snapshot });
    expect(box.read("app/a.txt")).toBe("plain\n");
  });
});

describe("a step's copy", () => {
  async function branchOff(box, fields?) {
    const { worktree } = await box.act("worktree", fields);
    return { worktree, snapshot: await box.snapshot(worktree) };
  }

  test("holds the current files and the history, and is seen by neither git nor snapshots", async () => {
    const box = stage({ ...FILES, ".env": "A=1\n", ".claude/opc/guard.sh": "guard\n" });
    box.writeAll({ "a.txt": "edited\n", "new.txt": "new\n", "film.bin": large(1), ".opc/dist/opc.mjs": "built\n" });
    const [before, status] = [await box.snapshot(), box.git("status", "--porcelain")];
    const { worktree, snapshot } = await branchOff(box, { ticket: "tree" });
    expect(snapshot).toBe(before);
    expect(
      [".env", ".claude/opc/guard.sh", ".opc/dist/opc.mjs"].map((name) => box.exists(`${worktree}/${name}`)),
    ).toEqual([false, true, true]);

    box.write(`${worktree}/src/b.txt`, "there\n");
    const { stdout } = await box.command("git status --porcelain; git log -1 --format=%s main", { tree: worktree });
    expect(stdout).toBe(" M src/b.txt\n?? film.bin\nWork\n");
    expect([await box.snapshot(), box.git("status", "--porcelain")]).toEqual([before, status]);
    expect(await box.act("worktree", { ticket: "tree" })).toEqual({ worktree });
    expect(await box.act("change", { tree: worktree, since: "head", globs: [], patch: true })).toMatchObject({
      total: 4,
    });
  });

  test("merges with another: lines, modes, links, binary files and commits", async () => {
    const box = stage(FILES);
    const [first, second] = [await branchOff(box), await branchOff(box)];
    box.writeAll({ [`${first.worktree}/a.txt`]: LINES.replace("1", "one"), [`${first.worktree}/same.txt`]: "same\n" });
    chmodSync(`${first.worktree}/logo.bin`, 0o755);
    rmSync(`${first.worktree}/src`, { recursive: true });
    box.writeAll({ [`${first.worktree}/src`]: "now a file\n", [`${first.worktree}/film.bin`]: large(1) });
    box.writeAll({
      [`${second.worktree}/a.txt`]: LINES.replace("9", "nine"),
      [`${second.worktree}/same.txt`]: "same\n",
    });
    box.write(`${second.worktree}/logo.bin`, Uint8Array.of(0, 7));
    symlinkSync("a.txt", `${second.worktree}/link`);
    await box.command("git add -A && git commit -qm Work", { tree: second.worktree });

    for (const tree of [first, second]) expect(await box.act("merge", tree)).toEqual({ conflicts: [] });
    expect(box.read("a.txt")).toBe(LINES.replace("1", "one").replace("9", "nine"));
    expect([box.read("logo.bin"), statSync(box.path("logo.bin")).mode & 0o100]).toEqual(["\0\x07", 0o100]);
    expect([box.read("src"), readlinkSync(box.path("link")), box.exists("film.bin")]).toEqual([
      "now a file\n",
      "a.txt",
      true,
    ]);
    expect([box.exists(first.worktree), box.exists(second.worktree)]).toEqual([false, false]);
  });

  test("that conflicts changes nothing, is kept, and merges once fixed", async () => {
    const box = stage(FILES);
    const tree = await branchOff(box);
    const there = {
      "a.txt": "theirs\n",
      "logo.bin": Uint8Array.of(0, 8),
      "src/b.txt": "edited\n",
      "x/y": "y\n",
      local: "theirs\n",
      fine: "ok\n",
    };
    for (const [name, content] of Object.entries(there)) box.write(`${tree.worktree}/${name}`, content);
    box.writeAll({
      "a.txt": "ours\n",
      "logo.bin": Uint8Array.of(0, 9),
      x: "a file\n",
      local: "ignored\n",
      ".git/info/exclude": "local\n",
    });
    rmSync(box.path("src/b.txt"));
    const before = await box.snapshot();
    expect((await box.act("merge", tree)).conflicts.sort()).toEqual(["a.txt", "local", "logo.bin", "src/b.txt", "x/y"]);
    expect([await box.snapshot(), box.read(`${tree.worktree}/a.txt`)]).toEqual([before, "theirs\n"]);

    box.exec("sh", ["-c", "git checkout -q . && rm x local"]);
    expect(await box.act("merge", tree)).toEqual({ conflicts: [] });
    expect(box.read("fine")).toBe("ok\n");
  });

  describe("whose merge was cut off", () => {
    /** As after a crash that came when a.txt was in place, and src/b.txt was not. */
    async function halfMerged() {
      const box = stage(FILES);
      const tree = { ...(await branchOff(box)), ticket: "merge" };
      box.writeAll({
        [`${tree.worktree}/a.txt`]: LINES.replace("1", "one"),
        [`${tree.worktree}/src/b.txt`]: "there\n",
      });
      box.write("a.txt", LINES.replace("9", "nine"));
      cpSync(dirname(tree.worktree), box.path("../copy"), { recursive: true });
      await box.act("merge", tree);
      renameSync(box.path("../copy"), dirname(tree.worktree));
      box.write("src/b.txt", FILES["src/b.txt"]);
      const [name] = readdirSync(`${box.context.folder}/merges`);
      const progress = `${box.context.folder}/merges/${name}`;
      box.write(progress, { ...JSON.parse(box.read(progress)), done: false });
      return { box, tree };
    }

    test("is finished, with the edits made since, as often as asked", async () => {
      const { box, tree } = await halfMerged();
      const edited = box.read("a.txt").replace("5", "five");
      box.write("a.txt", edited);
      for (const _ of [1, 2]) expect(await box.act("merge", tree)).toEqual({ conflicts: [] });
      expect([box.read("a.txt"), box.read("src/b.txt")]).toEqual([edited, "there\n"]);
    });

    test("is not taken for merged where a file was edited since, or the copy is gone", async () => {
      const { box, tree } = await halfMerged();
      box.write("src/b.txt", "edited since\n");
      expect(await box.act("merge", tree)).toEqual({ conflicts: ["src/b.txt"] });
      expect(box.read(`${tree.worktree}/src/b.txt`)).toBe("there\n");
      rmSync(tree.worktree, { recursive: true });
      expect((await box.act("merge", tree)).error).toMatch(/is gone/);
    });
  });

  test("in which a file was only untracked and ignored does not delete it", async () => {
    const box = stage({ ...FILES, ".env": "KEY=1\n" });
    const tree = await branchOff(box);
    box.exec("sh", ["-c", "git rm -q --cached .env && echo .env >> .gitignore"], { cwd: tree.worktree });
    expect(await box.act("merge", tree)).toEqual({ conflicts: [] });
    expect([box.read(".env"), box.read(".gitignore")]).toEqual(["KEY=1\n", expect.stringContaining(".env")]);
  });

  test("that is gone is a failure, not an empty merge", async () => {
    const box = stage(FILES);
    const tree = await branchOff(box);
    rmSync(tree.worktree, { recursive: true });
    expect((await box.act("merge", tree)).error).toMatch(/is gone/);
    expect((await box.act("discard", { ...tree, worktree: box.path("src") })).error).toMatch(/not a copy/);
  });

  test("is discarded into a patch, as often as asked", async () => {
    const box = stage(FILES);
    const tree = { ...(await branchOff(box)), ticket: "drop" };
    box.write(`${tree.worktree}/a.txt`, "attempt\n");
    const { patch } = await box.act("discard", tree);
    expect([await box.act("discard", tree), box.exists(tree.worktree), box.read("a.txt")]).toEqual([
      { patch },
      false,
      LINES,
    ]);
    box.git("apply", patch);
    expect(box.read("a.txt")).toBe("attempt\n");
  });

  test("can be made from another, and merges into it", async () => {
    const box = stage(FILES);
    const outer = await branchOff(box);
    box.write(`${outer.worktree}/outer.txt`, "outer\n");
    const inner = await branchOff(box, { tree: outer.worktree });
    box.write(`${inner.worktree}/outer.txt`, "inner\n");
    await box.act("merge", { ...inner, tree: outer.worktree });
    expect(box.exists("outer.txt")).toBe(false);
    await box.act("merge", outer);
    expect(box.read("outer.txt")).toBe("inner\n");
  });

  test("of a project in a subfolder has the whole repository, and loses no edit outside", async () => {
    const box = stage({ "shared.json": "{}\n", "app/a.txt": "one\n", "app/gone.txt": "x\n" });
    rmSync(box.path("app/gone.txt"));
    const app = effectsAt(box.path("app"));
    const tree = await branchOff(app);
    expect([box.read(`${tree.worktree}/../shared.json`), box.exists(`${tree.worktree}/gone.txt`)]).toEqual([
      "{}\n",
      false,
    ]);
    box.writeAll({ [`${tree.worktree}/a.txt`]: "two\n", [`${tree.worktree}/../shared.json`]: "[]\n" });
    expect((await app.act("merge", tree)).error).toMatch(/outside the project's folder.*shared\.json/);
    box.write(`${tree.worktree}/../shared.json`, "{}\n");
    expect([await app.act("merge", tree), box.read("app/a.txt")]).toEqual([{ conflicts: [] }, "two\n"]);
  });
});
