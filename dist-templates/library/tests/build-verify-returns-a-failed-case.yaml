description: A failed test case goes back to the builder.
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
    - { output: { graphical: false, cases: [{ id: CASE-1, passed: false, observed: The cache was deleted }] } }
    - { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
expect:
  status: done
  calls: { spec/write: 1, build/implement: 2 }
  prompts:
    build/implement: [The cache was deleted, "As designed, CASE-1: Run with --dry-run (Expected: No file is deleted)"]
    test-design/design: "CASE-1: Run with --dry-run"
