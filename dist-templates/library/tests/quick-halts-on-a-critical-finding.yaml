description: Being quick does not let a critical finding through.
flow: quick
inputs: { task: Rename the flag }
vars: { test: npm test }
answers:
  review/code/reviewers/skeptic-owner:
    { findings: [{ severity: critical, problem: The flag is gone, why: Scripts break, fix: Rename it }] }
expect:
  waiting: review
