import { expect, test } from "vitest";
import { ranNoTest, readNoFile } from "#engine/empty-suite.ts";

const saysNone = (stdout, command = "npm test") => ranNoTest(command, { code: 0, stdout, stderr: "" });

test.each([
  "# tests 0\n# pass 0\n# fail 0",
  "ℹ tests 2\r\nℹ pass 0\r\nℹ skipped 2",
  "No tests found, exiting with code 0",
  "\u001b[2m      Tests \u001b[22m \u001b[33m2 skipped\u001b[39m (2)",
  "  0 passing (1ms)",
  "===== 3 skipped in 0.02s =====",
  "Ran 0 tests in 0.000s\n\nOK",
  "?   \tshop/cart\t[no test files]\nok  \tshop/fee\t0.002s [no tests to run]",
  "running 0 tests\n\ntest result: ok. 0 passed; 0 failed",
  "[INFO] Tests are skipped.",
  "> Task :test NO-SOURCE",
  "0 examples, 0 failures",
])("no test ran: %j", (output) => {
  expect(saysNone(output)).toBe(true);
});

test.each([
  "",
  "0 problems",
  "# tests 1\n# pass 1",
  "Tests:       1 skipped, 4 passed, 5 total",
  "===== 1 passed, 3 skipped in 0.02s =====",
  "?   \tshop/cart\t[no test files]\nok  \tshop/fee\t(cached)",
  "test result: ok. 7 passed; 0 failed\n\ntest result: ok. 0 passed; 0 failed",
  "> Task :api:test NO-SOURCE\n> Task :core:test",
])("tests ran, or it is no test runner: %j", (output) => {
  expect(saysNone(output)).toBe(false);
});

test("a check may say itself that no test need run", () => {
  expect(saysNone("No tests found", "jest --onlyChanged --passWithNoTests")).toBe(false);
});

test("madge and jscpd are known to have read no file", () => {
  expect(readNoFile({ stdout: "Processed 0 files (1.1s) \n", stderr: "" })).toBe(true);
  expect(readNoFile({ stdout: "", stderr: "Warning: jscpd analyzed no files: check the paths" })).toBe(true);
  expect(readNoFile({ stdout: "Processed 10 files (1.1s) \n", stderr: "" })).toBe(false);
});
