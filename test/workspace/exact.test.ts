/** What git would lose of a file survives `restore`, a merge and a discarded copy. */
import { chmodSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { effectsAt, stage } from "#support/effects.ts";
import { LARGE_FILE_BYTES } from "#workspace/git/survey.ts";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
const NOTEBOOK = `${LINES}OUTPUT hours of results\n`;

function project() {
  const box = stage({ ".gitattributes": "*.ipynb filter=strip\n", ".gitignore": "lib\nnode_modules\n.env\n*.log\n" });
  box.git("config", "filter.strip.clean", "sed /^OUTPUT/d");
  box.writeAll({ "n.ipynb": NOTEBOOK, "a.txt": LINES, "b.txt": LINES });
  box.commit();
  return box;
}

const checkpoint = (box) => box.act("snapshot", { checkpointFor: "restore" });
const modeOf = (box, name) => statSync(box.path(name)).mode & 0o777;
const IGNORED = {
  "src/lib/new.js": "source\n",
  "node_modules/x/i.js": "package\n",
  ".env": "KEY=1\n",
  "run.log": "x\n",
};

async function branchOff(box) {
  const { worktree } = await box.act("worktree");
  const copy = { worktree, ...(await box.act("snapshot", { checkpointFor: "merge", tree: worktree })) };
  const write = (files) => {
    for (const [name, content] of Object.entries(files)) box.write(`${worktree}/${name}`, content);
  };
  return { copy, write };
}

describe("restore", () => {
  test("gives back what a filter strips, and keeps what it strips from the step's work", async () => {
    const box = project();
    const start = await checkpoint(box);
    box.write("n.ipynb", `${LINES}OUTPUT other results\n`);
    const { runNotices } = await box.act("restore", start);
    expect(box.read("n.ipynb")).toBe(NOTEBOOK);
    expect(box.read(`${/ are in (.+)/.exec(runNotices[0])[1]}/n.ipynb`)).toContain("other results");
  });

  test("gives back large files, tracked or not, and the permissions of folders", async () => {
    const box = project();
    const large = (fill) => Buffer.alloc(3.3 * LARGE_FILE_BYTES, fill);
    box.write("tracked.bin", large(1));
    box.commit();
    box.writeAll({ "film.bin": large(2), "keys/id": "made up\n" });
    chmodSync(box.path("keys"), 0o700);
    const start = await checkpoint(box);
    box.exec("sh", ["-c", "echo x > film.bin; rm -r tracked.bin keys"]);
    expect(await box.act("restore", start)).not.toHaveProperty("error");
    expect(["tracked.bin", "film.bin"].map((name, n) => readFileSync(box.path(name)).equals(large(n + 1)))).toEqual([
      true,
      true,
    ]);
    expect(modeOf(box, "keys")).toBe(0o700);
  });

  test("moves new source under an ignored name aside, and leaves other ignored files", async () => {
    const box = project();
    box.write("lib/old.js", "mine\n");
    const start = await checkpoint(box);
    box.writeAll(IGNORED);
    const { runNotices } = await box.act("restore", start);
    expect(["lib/old.js", "src", ...Object.keys(IGNORED)].filter((name) => box.exists(name))).toEqual([
      "lib/old.js",
      "node_modules/x/i.js",
      ".env",
      "run.log",
    ]);
    expect(box.read(`${/ are in (.+)/.exec(runNotices[0])[1]}/src/lib/new.js`)).toBe("source\n");
  });

  test("keeps ignored files that the step brought into view, and removes those it hid", async () => {
    const box = project();
    box.writeAll({ ".env": "KEY=1\n", "node_modules/x/i.js": "package\n" });
    const start = await checkpoint(box);
    box.writeAll({ ".gitignore": "hidden.bin\n", "hidden.bin": "\0" });
    box.git("add", "--all");
    await box.act("restore", start);
    expect([".env", "node_modules/x/i.js", "hidden.bin"].map((name) => box.exists(name))).toEqual([true, true, false]);
  });

  test("keeps what a person committed meanwhile, and undoes what the step's commands committed", async () => {
    const box = project();
    box.write("b.txt", LINES.replace("1", "uncommitted"));
    const start = await checkpoint(box);
    await box.command("echo step > a.txt; echo step > step.txt; git add step.txt; git commit -qm Step a.txt step.txt");
    box.git("stash");
    box.writeAll({ "b.txt": LINES.replace("9", "person"), "person.txt": "person\n" });
    box.commit();
    box.git("stash", "pop");
    await box.command("echo step >> b.txt");

    for (const _ of [1, 2]) {
      const { runNotices } = await box.act("restore", start);
      expect(runNotices).toEqual([expect.stringMatching(/was not undone.*b\.txt, person\.txt/)]);
      expect([box.read("a.txt"), box.exists("step.txt"), box.read("person.txt"), box.read("b.txt")]).toEqual([
        LINES,
        false,
        "person\n",
        LINES.replace("1", "uncommitted").replace("9", "person"),
      ]);
    }
  });
});

describe("a merge", () => {
  test("keeps what a filter strips on either side, and each side's permissions", async () => {
    const box = project();
    const { copy, write } = await branchOff(box);
    write({ "n.ipynb": NOTEBOOK.replace("1", "one") });
    chmodSync(`${copy.worktree}/n.ipynb`, 0o744);
    box.write("n.ipynb", `${NOTEBOOK}OUTPUT more\n`);
    chmodSync(box.path("n.ipynb"), 0o600);
    expect(await box.act("merge", copy)).toEqual({ conflicts: [] });
    expect([box.read("n.ipynb"), modeOf(box, "n.ipynb")]).toEqual([
      `${NOTEBOOK.replace("1", "one")}OUTPUT more\n`,
      0o700,
    ]);
  });

  test("keeps a commit made meanwhile, and a change of line endings", async () => {
    const box = project();
    const { copy, write } = await branchOff(box);
    write({ "a.txt": LINES.replace("1", "one") });
    box.write("a.txt", LINES.replace("9", "nine").replaceAll("\n", "\r\n"));
    box.commit();
    expect(await box.act("merge", copy)).toEqual({ conflicts: [] });
    expect(box.read("a.txt")).toBe(LINES.replace("1", "one").replace("9", "nine").replaceAll("\n", "\r\n"));
  });

  test("brings new source under an ignored name, and replaces no ignored file", async () => {
    const box = project();
    box.write("lib/taken.js", "mine\n");
    const { copy, write } = await branchOff(box);
    write({ ...IGNORED, "lib/taken.js": "theirs\n" });
    const { runNotices } = await box.act("merge", copy);
    expect(Object.keys(IGNORED).filter((name) => box.exists(name))).toEqual(["src/lib/new.js"]);
    expect(runNotices).toEqual([
      expect.stringMatching(/^Merged, but ignored.*src\/lib\/new\.js/),
      expect.stringContaining("not merged: .env, lib/taken.js"),
    ]);
    const aside = / are in (.+)/.exec(runNotices[1])[1];
    expect([box.read("lib/taken.js"), box.read(`${aside}/lib/taken.js`)]).toEqual(["mine\n", "theirs\n"]);
  });
});

test("a copy has the edits beside its project, and when discarded loses none that were made there", async () => {
  const box = project();
  mkdirSync(box.path("app"));
  box.writeAll({ "a.txt": "edited\n", "fresh.txt": "new\n" });
  rmSync(box.path("b.txt"));
  const app = Object.assign(Object.create(box), effectsAt(box.path("app")));
  const { copy, write } = await branchOff(app);
  const beside = (name) => box.exists(`${copy.worktree}/../${name}`) && box.read(`${copy.worktree}/../${name}`);
  expect(["a.txt", "fresh.txt", "b.txt"].map(beside)).toEqual(["edited\n", "new\n", false]);

  write({ "../a.txt": "the step's\n", "lib/new.js": "source\n" });
  const aside = / are in (.+)/.exec((await app.act("discard", copy)).runNotices[0])[1];
  expect([box.read(`${aside}/outside the project/a.txt`), box.read(`${aside}/lib/new.js`)]).toEqual([
    "the step's\n",
    "source\n",
  ]);
});
