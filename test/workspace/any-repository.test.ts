import fc from "fast-check";
import { expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { builtProject } from "#support/project.ts";
import { applyEdits, edits, entriesAt, makeRepository, repositories } from "./random-repository.ts";

const sources = (root) => entriesAt(root, { folders: false }).filter((entry) => entry.startsWith("src/"));

test("a merge gives the copy's bytes and modes, and restore gives back those from before", async () => {
  const property = fc.asyncProperty(repositories, edits, edits, async (repository, inCopy, inPlace) => {
    const box = stage();
    makeRepository(box, repository);
    const before = entriesAt(box.root);
    const start = await box.act("snapshot", { checkpointFor: "restore" });

    const { worktree } = await box.act("worktree");
    expect(sources(worktree)).toEqual(sources(box.root));
    const copy = await box.act("snapshot", { checkpointFor: "merge", tree: worktree });
    applyEdits(worktree, inCopy);
    const after = sources(worktree);
    expect([await box.act("merge", { worktree, ...copy }), sources(box.root)]).toEqual([{ conflicts: [] }, after]);

    applyEdits(box.root, inPlace);
    expect(await box.act("restore", start)).not.toHaveProperty("error");
    expect(entriesAt(box.root)).toEqual(before);
  });
  const link = { name: "src/a", kind: "link", content: 1 };
  const plain = { settings: [], trunk: "main", onTrunk: [], commits: [], staged: [], unstaged: [link], strays: [] };
  const linkBecomesFolder = [plain, [{ name: "src/a/a", kind: "text", content: 0, mode: 0o644 }], []];
  await fc.assert(property, { seed: 7, numRuns: 20, examples: [linkBecomesFolder] });
});

test("where a gate passes, its command passes in a fresh clone of those files", () => {
  const command = "! grep -rqs BROKEN src";
  const verdicts = new Set();
  const property = fc.property(repositories, fc.boolean(), (repository, onlyCommitted) => {
    const box = builtProject({ ".opc/gates/sound.yaml": { checks: [{ run: command, paths: "src/**" }] } });
    makeRepository(box, onlyCommitted ? { ...repository, staged: [], unstaged: [] } : repository);
    const { verdict } = box.json(["gate", "sound"]);
    verdicts.add(verdict);

    box.commit();
    box.git("clone", "--quiet", ".", "../clone");
    expect(verdict).toBe(box.exec("sh", ["-c", command], { cwd: "../clone" }).exit === 0 ? "pass" : "fail");
  });
  const broken = { edits: [{ name: "src/a", kind: "broken", content: 0, mode: 0o644 }], branches: false };
  const behindStrayFile = { settings: [], trunk: "main", onTrunk: [], commits: [broken], strays: ["finder"] };
  fc.assert(property, { seed: 7, numRuns: 10, examples: [[behindStrayFile, true]] });
  expect(verdicts).toEqual(new Set(["pass", "fail"]));
});
