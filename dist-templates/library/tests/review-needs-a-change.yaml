description: With no change and no task, a review does not pass, and calls no agent.
flow: review
answers:
  something-to-review: { findings: [{ severity: critical, problem: No file changed }] }
expect:
  status: failed
  path: [something-to-review]
