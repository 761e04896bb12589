description: A critical finding that the fixes do not clear halts the run before any testing.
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
  review/code/reviewers/skeptic-owner:
    { findings: [{ severity: critical, problem: The flag is ignored, why: It was the request, fix: Read the flag }] }
expect:
  status: waiting
  waiting: review
