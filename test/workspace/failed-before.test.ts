import { mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { failuresIn } from "#workspace/change/failures.ts";
import { isSafeToTry } from "#workspace/change/trial-copy.ts";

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
  ["says what is missing", 'cat built/x && grep -q ok t/a || { echo "FAIL a"; exit 1; }'],
  ["gives another reason", '[ -d built ] && n=500 || n=404; echo "FAIL a"; echo "expected 200, got $n"; exit 1'],
  ["gives no reason", '[ -d built ] && grep -q ok t/a || { echo "FAIL a"; exit 1; }'],
])("a test that fails in a copy for want of build output, and %s, is not called old", async (_, command) => {
  const box = await begun({ ".gitignore": "built\n", "t/a": "ok\n" });
  box.writeAll({ "built/x": "x\n", "t/a": "no\n" });
  expect(await box.check(command)).toBeUndefined();
});

test("build output from before the run is there in the copy", async () => {
  const box = await begun({ ".gitignore": "built\n", "built/x": "x\n", "t/a": "ok\n", "t/old": "no\n" });
  for (const path of ["built/x", "built"]) utimesSync(box.path(path), 1, 1);
  box.write("t/a", "no\n");
  expect(await box.check("cat built/x && sh run.sh")).toEqual({ old: ["not ok 2 - t/old"], added: ["not ok 1 - t/a"] });
});

test("what a command does to the installed packages in the copy stays in the copy", async () => {
  const box = await begun({ ".gitignore": "node_modules\n.venv\n", "t/old": "no\n" });
  box.writeAll({ "node_modules/client/made": "", "new.txt": "x\n" });
  box.write(".venv/bin/note", `#!/bin/sh\necho x >> "${box.path(".venv/made")}"\n`, 0o755);
  const command = 'echo x >> node_modules/client/made; .venv/bin/note; echo x >> "$VIRTUAL_ENV/also"; sh run.sh';
  const { failedBefore } = await box.command(command, { compare: true, env: { VIRTUAL_ENV: box.path(".venv") } });
  expect(failedBefore.old).toEqual(["not ok 1 - t/old"]);
  expect(["node_modules/client/made", ".venv/made", ".venv/also"].map((path) => box.read(path))).toEqual([
    "x\n",
    "x\n",
    "x\n",
  ]);
});

test.each([
  ["make test -j4", true],
  ["uv run pytest tests/", true],
  ["make test deploy", false],
  ["./gradlew test publish", false],
  ["./notify.sh pytest", false],
  ["npm test > ../result", false],
])("whether the step %j may be tried on the earlier files is %s", (command, safe) => {
  expect(isSafeToTry(command, false)).toBe(safe);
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
