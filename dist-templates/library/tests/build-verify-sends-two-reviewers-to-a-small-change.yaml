description: No agent is needed to pick them.
flow: build-verify
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
changed: { cli.js: 30, authors.js: 20 }
answers:
  spec/write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  test-design/design:
    { output: { cases: [{ steps: Run with --dry-run, expected: No file is deleted, covers: [OUT-1] }] } }
  test-execute/execute:
    { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
expect:
  status: done
  calls: { reviewers/pick: 0, review/code/reviewers/engineer: 1, review/code/reviewers/skeptic-owner: 1 }
