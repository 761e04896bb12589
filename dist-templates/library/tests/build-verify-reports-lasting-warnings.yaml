description: A warning that the fixes do not clear is listed in the outcome.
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
  review/code/reviewers/devops:
    { findings: [{ severity: warning, problem: The flag is not logged, why: Nobody can tell, fix: Log it }] }
expect:
  status: done
  findings: [The flag is not logged]
