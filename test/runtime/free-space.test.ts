import { randomBytes } from "node:crypto";
import { rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { copiesOf } from "#workspace/copy-folders.ts";
import { takeSnapshot } from "#workspace/git/snapshot.ts";
import { builtOnce } from "./support.ts";

const MEGABYTE = 2 ** 20;
const clone = builtOnce({
  ".gitattributes": "* text=auto\n",
  ".opc/flows/quick.yaml": { steps: [{ run: "echo x > data.bin; false", isolate: "restore", on: { fail: "next" } }] },
  ".opc/flows/undone.yaml": {
    steps: [
      { isolate: "restore", steps: [{ run: "rm data.*" }, { ask: "Go on?" }, { run: "false" }], on: { fail: "next" } },
    ],
  },
  ".opc/flows/apart.yaml": { steps: [{ agent: "coder", isolate: "worktree" }] },
});

const megabytes = (p) =>
  Math.floor(Number.parseInt(p.exec("du", ["-sb", ".opc/runs/.snapshots"]).stdout, 10) / MEGABYTE);
const age = (p, name, hours) => utimesSync(p.path(name), 0, Date.now() / 1000 - hours * 3600);

/** Leaves a megabyte of snapshots that only a run of three days ago refers to. */
function litter(p) {
  p.write("data.bin", randomBytes(MEGABYTE));
  age(p, p.journalFile(p.json(["run", "quick"]).run), 72);
  rmSync(p.path("data.bin"));
}

test("archive --apply frees what old runs took, and keeps what a waiting run will restore", () => {
  const p = clone();
  litter(p);
  p.writeAll({ "data.bin": randomBytes(MEGABYTE), "data.csv": "a\r\n" });
  const data = p.read("data.bin");
  age(p, p.journalFile(p.json(["run", "undone"]).run), 72);
  expect([megabytes(p), Math.floor(p.json(["archive", "--apply"]).freed / MEGABYTE), megabytes(p)]).toEqual([2, 1, 1]);

  p.must("decide", "approve");
  expect([p.json(["resume"]).status, p.read("data.bin") === data, p.read("data.csv")]).toEqual(["done", true, "a\r\n"]);
});

test("a later run frees them by itself", () => {
  const p = clone();
  litter(p);
  age(p, ".opc/runs/.snapshots/last-freed", 2);
  p.must("run", "quick");
  expect(megabytes(p)).toBe(0);
});

test("what a living process has taken is kept, though nothing refers to it yet", async () => {
  const p = clone();
  litter(p);
  p.write("data.bin", randomBytes(MEGABYTE));
  await takeSnapshot(p.root);
  p.must("archive", "--apply");
  expect(megabytes(p)).toBe(1);
});

test("the copy of a stopped run keeps its history, and keeps the run from being deleted", () => {
  const p = clone();
  p.write("draft.txt", "uncommitted\n");
  const { run } = p.json(["start", "apart"]);
  p.must("stop");
  p.exec("sh", ["-c", `mkdir .opc/runs/.archive; mv .opc/runs/${run} .opc/runs/.archive`]);
  const [copy] = copiesOf(p.root);
  expect(p.json(["archive", "--delete", "0", "--apply"])).toMatchObject({ deleted: [], kept: [{ run, folder: copy }] });
  expect(p.git("-C", copy, "show", "HEAD:draft.txt")).toBe("uncommitted\n");
  rmSync(copy, { recursive: true });
  expect(p.json(["archive", "--delete", "0", "--apply"]).deleted).toEqual([run]);
});
