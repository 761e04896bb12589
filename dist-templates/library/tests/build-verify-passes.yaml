description: Failing tests and a reviewer's finding are each fixed, and the tests run again after the second fix.
flow: build-verify
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  spec/write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  reviewers/pick: { output: { reviewers: [backend, devops] } }
  test-design/design:
    { output: { cases: [{ steps: Run with --dry-run, expected: No file is deleted, covers: [OUT-1] }] } }
  test-execute/execute:
    { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
  build/verify/tests: [{ code: 1, stdout: 1 failing }, { code: 0 }]
  review/code/reviewers/backend:
    - {
        findings:
          [
            {
              severity: critical,
              problem: The cache is still deleted,
              why: A dry run loses data,
              fix: Check the flag there too,
            },
          ],
      }
    - { findings: [] }
expect:
  status: done
  calls: { build/verify/fix: 1, review/fix: 1, review/verify/tests: 2 }
  prompts:
    build/implement: A dry run deletes nothing
    review/code/reviewers/skeptic-owner: [Add a --dry-run flag, The cache is still deleted]
    test-execute/execute: "CASE-1: Run with --dry-run"
