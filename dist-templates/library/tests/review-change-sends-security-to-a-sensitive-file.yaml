description: However small the change. A runbook that has built nothing leaves the warnings to the person.
flow: review-change
inputs: { task: Review my change }
changed: [src/auth/check.js]
answers:
  review/judge/reviewers/security:
    {
      findings:
        [{ severity: warning, problem: The old name is still in the README, why: Readers are misled, fix: Rename it }],
    }
expect:
  path: [review, review/reviewers, review/judge]
  findings: [The old name is still in the README]
