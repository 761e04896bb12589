description: One critical finding fails the review, and nothing tries to fix it.
flow: review
answers:
  reviewers/pick: { output: { reviewers: [backend, devops] } }
  judge/reviewers/backend:
    { findings: [{ severity: critical, problem: The last row is dropped, why: Data is lost, fix: Flush the buffer }] }
expect:
  status: failed
  findings: [The last row is dropped]
