import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { refuseUnpushedSubmodules } from "#fleet/state/submodules.ts";
import { commitWork } from "#fleet/worker/deliver.ts";
import { admissionOf } from "#fleet/worker/drive.ts";
import { WorkerFolder } from "#fleet/worker/folder.ts";
import { Permits } from "#fleet/worker/permits.ts";
import { noteSetUpFiles, setUpFiles } from "#fleet/worker/set-up-files.ts";
import { Sandbox } from "#support/sandbox.ts";

function project(files = {}) {
  const box = new Sandbox({ ".opc/opc.yaml": "version: 1\n", ".gitignore": ".opc/runs\n", ...files });
  onTestFinished(() => box.remove());
  const run = { tree: box.root, folder: box.home, id: "one", workflow: { name: "edit" }, opened: {} };
  return { box, run, committed: () => box.git("show", "--name-only", "--format=") };
}

test("what the set-up made is committed only if the run has changed it, even when staged or made anew", async () => {
  const { box, run, committed } = project({ lock: "old\n", other: "old\n" });
  box.writeAll({ ".npmrc": "token 1\n", lock: "set up\n", other: "set up\n" });
  await noteSetUpFiles(run);
  expect(await commitWork(run)).toBe(false);

  box.writeAll({ other: "the run's\n", made: "new\n" });
  const before = await setUpFiles(run);
  box.write(".npmrc", "token 2\n");
  await noteSetUpFiles(run, before);
  box.git("add", "--all");
  expect(await commitWork(run)).toBe(true);
  expect(committed()).toBe("made\nother\n");
});

describe("a submodule", () => {
  function withSubmodule() {
    const { box: library } = project({ "a.c": "one\n" });
    const made = project();
    made.box.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "sub");
    made.box.commit();
    made.box.write("sub/a.c", "two\n");
    return { ...made, inside: (...args) => made.box.git("-C", "sub", ...args).trim() };
  }

  test("is delivered only as a commit that its remote has", async () => {
    const { box, run, inside, committed } = withSubmodule();
    await expect(commitWork(run)).rejects.toMatchObject({ code: "not-delivered" });
    expect([box.git("status", "--porcelain"), box.read("sub/a.c")]).toEqual([" M sub\n", "two\n"]);
    inside("commit", "-am", "Two");
    await expect(commitWork(run)).rejects.toMatchObject({ code: "not-delivered" });

    inside("push", "origin", "HEAD:refs/heads/two");
    expect(await commitWork(run)).toBe(true);
    expect(committed()).toBe("sub\n");
    expect(box.git("ls-tree", "HEAD", "sub")).toBe(`160000 commit ${inside("rev-parse", "HEAD")}\tsub\n`);
  });

  test("that was committed at an unpushed commit cannot be stored", async () => {
    const { box, inside } = withSubmodule();
    inside("commit", "-am", "Two");
    box.commit();
    const check = () => refuseUnpushedSubmodules(box.root, "HEAD^", "HEAD");
    await expect(check()).rejects.toMatchObject({ code: "submodule-not-pushed" });
    inside("push", "origin", "HEAD:refs/heads/two");
    await expect(check()).resolves.toBeUndefined();
  });
});

test("a clone that is to be kept outlasts its worker", async () => {
  const { box } = project();
  const worker = new WorkerFolder(join(box.home, "workers"));
  const attempt = worker.newAttempt();
  mkdirSync(attempt.work);
  box.write(join(attempt.work, "a.c"), "work\n");
  const place = attempt.keepWork();
  await worker.remove();
  expect([existsSync(worker.path), readFileSync(join(place, "a.c"), "utf8")]).toEqual([false, "work\n"]);
});

describe("a pause while the state remote is away", () => {
  const STEP = { kind: "command", ticket: "step" };
  const CALL = { kind: "agent", ticket: "call" };

  /** The fleet is paused during the holder's wait in `during`, for one look of the leg. */
  function pausing(during) {
    const looks = [];
    let paused = false;
    const governor = {
      async look() {
        const refusal = paused ? { reason: "Paused.", waitMs: 600_000 } : undefined;
        looks.push(paused);
        paused = false;
        return { refusal, needsPermit: false };
      },
    };
    const holder = { async reach() {}, async save() {} };
    holder[during] = async () => {
      paused = true;
    };
    const draining = new AbortController().signal;
    const permits = new Permits(governor, { heartbeatMs: 8000 }, { draining, log() {} });
    const run = { progress: {}, isPending: () => true };
    return { looks, ...admissionOf(run, { holder, permits, draining }, new Map()) };
  }

  test("lets nothing begin", async () => {
    expect(await pausing("reach").mayBegin(STEP)).toBe(false);
  });

  test("refuses a call that has begun, and has a step wait for the resume", async () => {
    expect(await pausing("save").mayStart(CALL)).toBe(false);
    const { looks, mayStart } = pausing("save");
    expect([await mayStart(STEP), looks]).toEqual([true, [true, false]]);
  });
});
