description: A failed review, acceptance and test case each send the runbook back to the builder.
flow: add-feature
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  spec/write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  plan/write: { output: { steps: [{ change: Parse the flag in cli.js, check: npm test }] } }
  review/reviewers/pick: { output: { reviewers: [backend, devops] } }
  review/judge/reviewers/backend:
    - { findings: [{ severity: critical, problem: The flag is ignored, why: It was the request, fix: Read the flag }] }
    - { findings: [{ severity: warning, problem: The flag is not logged, why: Nobody can tell, fix: Log it }] }
    - { findings: [] }
  test-design/design:
    { output: { cases: [{ steps: Run with --dry-run, expected: No file is deleted, covers: [OUT-1] }] } }
  test-execute/execute:
    - { output: { graphical: false, cases: [{ id: CASE-1, passed: false, observed: The cache was deleted }] } }
    - { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
  acceptance/judge:
    - { output: { outcomes: [{ id: OUT-1, met: false, proof: The flag is refused }] } }
    - { output: { outcomes: [{ id: OUT-1, met: true, proof: Ran it and nothing was deleted }] } }
  mend/warnings/fixed:
    - &broken
      findings: [{ severity: critical, problem: The fix broke the help text, why: It is empty, fix: Restore it }]
    - *broken
    - *broken
    - { findings: [] }
expect:
  status: done
  calls: { build/implement: 5, mend/warnings/fix: 4, test-execute/execute: 2 }
  prompts:
    build/implement: [OUT-1, Parse the flag in cli.js, The flag is ignored, The flag is refused, The cache was deleted]
    test-execute/execute: CASE-1
