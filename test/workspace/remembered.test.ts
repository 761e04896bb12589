import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { readHead } from "#workspace/change/head.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { filesIn } from "#workspace/git/diff.ts";
import { openWorkspace } from "#workspace/git/store.ts";

test("HEAD is read again after every kind of move", async () => {
  const box = stage({ "a.txt": "1\n" });
  const workspace = await openWorkspace(box.root);
  const read = () => readHead(workspace);
  const first = await read();

  box.git("switch", "-qc", "work");
  const switched = await read();
  expect(switched).toMatchObject({ commit: first.commit, branch: "work" });

  box.git("reset", "-q", "HEAD");
  expect((await read()).reflog).toMatch(/ reset$/);

  box.git("commit", "-q", "--allow-empty", "-m", "More");
  const { commit } = await read();
  expect(commit).not.toBe(first.commit);

  box.write(".git/MERGE_HEAD", `${first.commit}\n`);
  expect((await read()).merging).toBe(first.commit);
  rmSync(box.path(".git/MERGE_HEAD"));

  box.git("update-ref", "refs/heads/work", first.commit);
  box.git("pack-refs", "--all");
  expect(await read()).toMatchObject({ commit: first.commit, branch: "work", merging: undefined });
});

test("the snapshot of HEAD is made again when the store is deleted, or an install claims one of its files", async () => {
  const box = stage({ ".claude/skills/opc/SKILL.md": "a\n", ".opc/debt/b.json": "{}\n", "c.txt": "c\n" });
  const files = async () => {
    const workspace = await openWorkspace(box.root);
    return (await filesIn(workspace, await snapshotOfHead(workspace))).map(({ path }) => path);
  };
  expect(await files()).toContain(".claude/skills/opc/SKILL.md");
  rmSync(box.path(".opc/runs"), { recursive: true });
  expect(await files()).toContain(".claude/skills/opc/SKILL.md");
  box.write(
    ".claude/opc/installed",
    JSON.stringify({ format: 1, files: { ".claude/skills/opc/SKILL.md": "x" }, folders: [] }),
  );
  expect(await files()).not.toContain(".claude/skills/opc/SKILL.md");
});
