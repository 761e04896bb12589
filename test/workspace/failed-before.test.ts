import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { failuresIn } from "#workspace/change/failures.ts";

/** Each file under t/ is a test, which passes if it says "ok". */
const RUNNER = `echo ran >> "$HOME/runs"; n=0
for f in t/*; do n=$((n + 1)); grep -q ok "$f" || { echo "not ok $n - $f (\${$}ms)"; bad=1; }; done; exit \${bad:-0}`;
const GATE = { name: "verify", digest: "d1", reviewed: false };

async function begun(files) {
  const box = stage({ "run.sh": RUNNER, ...files });
  await box.begin({ writes: true });
  const check = async (command = "sh run.sh") =>
    (await box.command(command, { compare: true, gates: [GATE] })).failedBefore;
  return Object.assign(box, { check, runs: () => box.read("../runs").split("\n").length - 1 });
}

test("earlier failures are told from new ones, by one more run of the command", async () => {
  const box = await begun({ "t/old": "no\n", "t/sound": "ok\n" });
  box.writeAll({ "t/added": "no\n", "t/sound": "no\n" });
  const expected = { old: ["not ok 2 - t/old"], added: ["not ok 1 - t/added", "not ok 3 - t/sound"] };
  expect([await box.check(), await box.check(), box.runs()]).toEqual([expected, expected, 3]);
  expect(box.git("status", "--porcelain")).toBe(" M t/sound\n?? t/added\n");
});

test("a pass costs no second run, and nor does a failure after a pass on the earlier files", async () => {
  const box = await begun({ "t/a": "ok\n" });
  await box.act("evidence", { gates: [GATE], since: "run", snapshot: await box.snapshot() });
  expect(await box.check()).toBeUndefined();
  box.write("t/a", "no\n");
  expect([await box.check(), box.runs()]).toEqual([undefined, 2]);
});

test("a break in a workspace package is not taken for an earlier one", async () => {
  const box = await begun({ ".gitignore": "node_modules\n", "packages/lib/state": "ok\n", "t/old": "no\n" });
  mkdirSync(box.path("node_modules/@team"), { recursive: true });
  symlinkSync("../../packages/lib", box.path("node_modules/@team/lib"));
  box.write("packages/lib/state", "no\n");
  const command = "grep -q ok node_modules/@team/lib/state || echo FAIL lib; sh run.sh";
  expect(await box.check(command)).toEqual({ old: ["not ok 1 - t/old"], added: ["FAIL lib"] });
});

test("nothing is claimed where a copy lacks what the tests need", async () => {
  const box = await begun({ ".gitignore": "built\n", "t/a": "ok\n", "t/b": "ok\n" });
  box.writeAll({ "built/x": "x\n", "t/a": "no\n" });
  expect(
    await box.check('for f in t/*; do [ -d built ] && grep -q ok $f || echo "FAIL $f"; done; exit 1'),
  ).toBeUndefined();
});

test.each([
  ["node", "✖ adds (1.2ms)\nℹ fail 1\n✖ failing tests:\n", "✖ adds"],
  ["TAP", "not ok 3 - adds\n  error: 'test failed'\n# fail 1\n", "not ok 3 - adds"],
  ["vitest", "\u001b[31m FAIL \u001b[0m /p/a.test.ts > adds\n Tests 1 failed\n", "FAIL  a.test.ts > adds"],
  [
    "pytest",
    "FAILED test_a.py::test_adds - assert 1 == 3\n1 failed in 0.02s\n",
    "FAILED test_a.py::test_adds - assert 1 == 3",
  ],
  ["go", "--- FAIL: TestAdds (0.00s)\nFAIL\n", "--- FAIL: TestAdds"],
  ["cargo", "test adds ... FAILED\ntest result: FAILED. 0 passed\n", "test adds ... FAILED"],
  ["tsc", "a.ts(3,7): error TS2322: No.\n", "a.ts(3,7): error TS2322: No."],
])("a failure is named from the output of %s", (_, output, line) => {
  expect([...failuresIn(output, ["/p"]).values()]).toEqual([line]);
});

test("a step that may do more than test is never run on the earlier files", async () => {
  const box = await begun({ "t/old": "no\n" });
  box.write("../bin/pytest", "#!/bin/sh\nexec sh run.sh\n", 0o755);
  box.write("new.txt", "x\n");
  const tried = async (command) => "failedBefore" in (await box.command(command, { compare: true, repeatable: false }));
  expect([await tried("sh run.sh"), await tried("pytest && echo deployed"), box.runs()]).toEqual([false, false, 2]);
  expect(await tried("pytest -q")).toBe(true);
});
