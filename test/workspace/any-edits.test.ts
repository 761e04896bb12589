import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stage } from "#support/effects.ts";

const path = fc.array(fc.constantFrom("a", "b c", "é"), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
const edits = fc.array(
  fc.tuple(path, fc.constantFrom("text", "binary", "empty", "program", "link", "remove"), fc.nat(9)),
  { maxLength: 6 },
);

function apply(root, list) {
  for (const [name, kind, content] of list) {
    for (let parent = root, parts = name.split("/"); parts.length > 1; ) {
      parent = join(parent, parts.shift());
      if (lstatSync(parent, { throwIfNoEntry: false })?.isDirectory() === false) rmSync(parent);
    }
    const file = join(root, name);
    rmSync(file, { recursive: true, force: true });
    if (kind === "remove") continue;
    mkdirSync(dirname(file), { recursive: true });
    if (kind === "link") symlinkSync(content % 2 ? "." : "nowhere", file);
    else writeFileSync(file, kind === "empty" ? "" : `${kind === "binary" ? "\0" : ""}${content}`);
    if (kind === "program") chmodSync(file, 0o755);
  }
}

/** The files as the disk has them, read without git. */
function filesAt(folder) {
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .flatMap((name) => {
      const file = join(folder, name);
      const found = lstatSync(file);
      if (found.isDirectory()) return filesAt(file).map((inner) => `${name}/${inner}`);
      return found.isSymbolicLink()
        ? `${name} -> ${readlinkSync(file)}`
        : `${name} ${found.mode & 0o100} ${readFileSync(file)}`;
    });
}

test("any edits made in a worktree are merged exactly, and restore undoes them exactly", async () => {
  const property = fc.asyncProperty(edits, edits, edits, async (committed, earlier, work) => {
    const box = stage();
    apply(box.root, committed);
    box.commit();
    apply(box.root, earlier);
    const [before, snapshot] = [filesAt(box.root), await box.snapshot()];
    const { worktree } = await box.act("worktree");
    expect(filesAt(worktree)).toEqual(before);
    apply(worktree, work);
    const after = filesAt(worktree);
    expect([await box.act("merge", { worktree, snapshot }), filesAt(box.root)]).toEqual([{ conflicts: [] }, after]);
    expect(await box.act("restore", { snapshot })).not.toHaveProperty("error");
    expect(filesAt(box.root)).toEqual(before);
  });
  const linkBecomesFolder = [[], [["a", "link", 1]], [["a/a", "text", 0]]];
  await fc.assert(property, { seed: 7, numRuns: 15, examples: [linkBecomesFolder] });
});
