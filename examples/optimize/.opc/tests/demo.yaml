description: Of four attempts, one breaks a test and one measures worse. Both are undone, and the other two are kept.
flow: optimize
inputs:
  task: Make duplicates() read fewer addresses
  target: 500
  protect: [measure.mjs, duplicates.check.mjs]
answers:
  attempt/change:
    - output: { idea: Compare each row with the one before it. }
      write:
        duplicates.mjs: |
          /** The rows whose email address an earlier row already has. */
          export function duplicates(rows) {
            return rows.filter((row, index) => rows[index - 1]?.email === row.email);
          }
    - output: { idea: Stop at the first row that matches. }
      write:
        duplicates.mjs: |
          /** The rows whose email address an earlier row already has. */
          export function duplicates(rows) {
            return rows.filter((row, index) => rows.findIndex((other) => other.email === row.email) < index);
          }
    - output: { idea: Search a list of the addresses. }
      write:
        duplicates.mjs: |
          /** The rows whose email address an earlier row already has. */
          export function duplicates(rows) {
            return rows.filter((row, index) => rows.map((other) => other.email).indexOf(row.email) < index);
          }
    - output: { idea: Remember the addresses in a set. }
      write:
        duplicates.mjs: |
          /** The rows whose email address an earlier row already has. */
          export function duplicates(rows) {
            const seen = new Set();
            return rows.filter(({ email }) => {
              const repeated = seen.has(email);
              seen.add(email);
              return repeated;
            });
          }
  # Only `opc test` uses these answers. `opc run --scenario` runs the real tests and the real measurement.
  baseline/command: { stdout: "80000" }
  attempt/verify/verify/tests: [{ code: 1, stdout: 1 failing }, { code: 0 }]
  attempt/measure/command: [{ stdout: "25200" }, { stdout: "40200" }, { stdout: "200" }]
expect:
  status: done
  calls: { attempt/change: 4, attempt/honest: 2 }
  prompts: { attempt/change: "It measured 40200, which is no better than 25200" }
