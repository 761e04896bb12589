description: A warning gets two fixes, and is then listed in the outcome.
flow: quick
inputs: { task: Rename the flag }
vars: { test: npm test }
answers:
  review/code/reviewers/skeptic-owner:
    {
      findings:
        [{ severity: warning, problem: The old name is still in the README, why: Readers are misled, fix: Rename it }],
    }
expect:
  status: done
  calls: { review/fix: 2 }
  findings: [The old name is still in the README]
