import { expect, test } from "vitest";
import { failureCount } from "../../dist-templates/engine/failure-count.ts";

test.each([
  ["Node", "not ok 1 - a\n# pass 7\n# fail 3\n", 3],
  ["Jest", "Tests:       4 failed, 10 passed, 14 total", 4],
  ["Vitest in colour", "Tests \u001b[31m2 failed\u001b[39m | 5 passed", 2],
  ["Mocha", "  9 passing (12ms)\r\n  5 failing\r\n", 5],
  ["pytest", "=== 2 failed, 3 passed, 1 error in 0.12s ===", 3],
  ["unittest", "FAILED (failures=2, errors=1)", 3],
  ["Maven", "Tests run: 9, Failures: 2, Errors: 0, Skipped: 0", 2],
  ["Cargo", "test result: FAILED. 3 passed; 6 failed; 0 ignored", 6],
  ["Go", "--- FAIL: TestA (0.00s)\n--- FAIL: TestB (0.00s)\n", 2],
  ["tsc", "a.ts(1,2): error TS2304: x\nb.ts(3,4): error TS2304: y\n", 2],
  ["no count", "Segmentation fault", 0],
])("%s", (_, stdout, count) => {
  expect(failureCount({ code: 1, stdout, stderr: "" })).toBe(count);
});
