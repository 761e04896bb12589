import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { effectsAt, stage } from "#support/effects.ts";
import { coversCommit } from "#workspace/evidence/beside.ts";
import { uncheckedInCommit } from "#workspace/evidence/commit.ts";
import { findEvidence } from "#workspace/evidence/index.ts";
import { recordWaiver } from "#workspace/evidence/record.ts";
import { findRepository } from "#workspace/git/repository.ts";

const FILES = { "a.txt": "one\n", "b.txt": "two\n" };
const GATE = { name: "verify", digest: "d1", reviewed: false };
const pass = async (box, gates = [GATE], since = "run") =>
  (await box.act("evidence", { gates, since, snapshot: await box.snapshot() })).recorded;
const evidence = async (box, gate = GATE) => findEvidence(box.root, gate, await box.snapshot());

test("a pass holds for that definition and those files, across a commit", async () => {
  const box = stage(FILES);
  await box.begin({ writes: true });
  box.write("a.txt", "edited\n");
  expect(await evidence(box)).toBeUndefined();
  expect(await pass(box)).toEqual(["verify"]);
  box.write(".opc/debt/3f9a1c20.json", "{}\n");
  box.commit();
  expect(await evidence(box)).toMatchObject({ format: 1, gate: "verify", run: "r1" });
  expect(await evidence(box, { ...GATE, digest: "d2" })).toBeUndefined();
  box.write("new.txt", "x\n");
  expect(await evidence(box)).toBeUndefined();
});

test("a pass that did not see all that differs from HEAD is no evidence", async () => {
  const box = stage(FILES);
  box.write("a.txt", "before the run\n");
  await box.begin({ writes: true });
  box.write("b.txt", "in the run\n");
  expect(await pass(box)).toEqual([]);
  box.write("a.txt", "before the run\nand in it\n");
  expect(await pass(box)).toEqual([]);
  expect(await pass(box, [GATE], "head")).toEqual(["verify"]);
});

test("a pass over an empty change is no evidence for a branch that has commits to judge", async () => {
  const box = stage(FILES);
  await box.begin({ writes: false });
  expect(await pass(box)).toEqual(["verify"]);
  box.git("switch", "--quiet", "--create", "work");
  box.write("a.txt", "committed\n");
  box.commit();
  for (const request of [{ writes: true }, { writes: false, ref: "HEAD" }]) {
    await box.begin(request);
    expect(await pass(box)).toEqual([]);
  }
  await box.begin({ writes: false });
  expect(await pass(box)).toEqual(["verify"]);
});

test("a pass is no evidence for files that were edited while the gate was judging", async () => {
  const box = stage(FILES);
  box.write("a.txt", "with a secret\n");
  const snapshot = await box.snapshot();
  box.write("a.txt", "as the scan saw it\n");
  expect(await box.act("evidence", { gates: [GATE], since: "head", snapshot })).toEqual({ recorded: [] });
});

test("scripted reviews leave none", async () => {
  const box = stage(FILES);
  box.context.scripted = true;
  expect(await pass(box, [GATE, { name: "review", digest: "d3", reviewed: true }], "head")).toEqual(["verify"]);
});

test("a waiver stands in, says who and why, and is voided alike", async () => {
  const box = stage(FILES);
  await recordWaiver(box.root, GATE, { actor: "dev", reason: "The test server is down" });
  expect((await evidence(box)).waiver).toEqual({ actor: "dev", reason: "The test server is down" });
  box.write("a.txt", "edited\n");
  expect(await evidence(box)).toBeUndefined();
});

test("a damaged record is no evidence", async () => {
  const box = stage(FILES);
  await pass(box, [GATE], "head");
  const [snapshot] = readdirSync(box.path(".opc/runs/.evidence"));
  for (const damage of ["", "null", "{}"]) {
    box.write(`.opc/runs/.evidence/${snapshot}/verify.json`, damage);
    expect(await evidence(box)).toBeUndefined();
  }
});

test("a commit must hold the files that were checked", async () => {
  const box = stage(FILES);
  const unchecked = (staging?) => uncheckedInCommit(box.root, staging);
  box.write("a.txt", "staged\n");
  box.git("add", "a.txt");
  box.write(".opc/dist/opc.mjs", "built\n");
  expect(await unchecked()).toEqual([]);
  box.writeAll({ "a.txt": "checked\n", "b.txt": "checked\n", "new dir/c.txt": "checked\n" });
  expect(await unchecked()).toEqual(["a.txt", "b.txt", "new dir/c.txt"]);
  expect(await unchecked({ tracked: true })).toEqual(["new dir/c.txt"]);
  expect(await unchecked({ added: ["a.txt", "new dir"] })).toEqual(["b.txt"]);
  expect(await unchecked({ added: ["."] })).toEqual([]);
  box.git("add", "--all");
  expect(await unchecked({ only: ["a.txt", "new dir"] })).toEqual(["b.txt"]);
});

test("in a monorepo, a pass covers edits beside the project only as the gate ran with them", async () => {
  const box = stage({ "app/a.txt": "a\n", "lib/b.txt": "b\n", "lib/gone.txt": "x\n" });
  const app = effectsAt(box.path("app"));
  const unchecked = (staging) => uncheckedInCommit(box.path("app"), { gates: ["verify"], ...staging });
  box.writeAll({
    "app/a.txt": "A\n",
    "lib/b.txt": "B\n",
    "lib/key.js": `k = "ghp_${"aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0yZ1234"}"\n`,
  });
  box.git("rm", "--quiet", "lib/gone.txt");
  const { snapshot } = await app.act("change", { since: "head", globs: [], patch: false });
  box.write("lib/meanwhile.txt", "x\n");
  const { runNotices } = await app.act("evidence", { gates: [GATE], since: "head", snapshot });
  expect(runNotices).toEqual([expect.stringMatching(/^\.\.\/lib\/key\.js holds .* credential/)]);
  expect(await unchecked({ tracked: true })).toEqual([]);
  expect(await unchecked({ added: [":/", "../../elsewhere"] })).toEqual(["../lib/key.js", "../lib/meanwhile.txt"]);

  box.write("lib/b.txt", "later\n");
  expect(await unchecked({ added: ["."] })).toEqual([]);
  expect(await unchecked({ added: [".", "../lib/b.txt"] })).toEqual(["../lib/b.txt"]);
  const covers = async (content) => {
    box.write("lib/b.txt", content);
    box.git("commit", "--quiet", "--all", "--message", "Work");
    const { beside } = findEvidence(box.path("app"), GATE, snapshot);
    return coversCommit(await findRepository(box.path("app")), beside, "HEAD");
  };
  expect([await covers("later\n"), await covers("B\n")]).toEqual([false, true]);
});
