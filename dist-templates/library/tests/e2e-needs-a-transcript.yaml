description: A walk-through that leaves no transcript is repeated once, and then halts the run.
flow: e2e
inputs: { task: Add a --dry-run flag }
answers:
  transcript: { findings: [{ severity: critical, problem: There is no transcript }] }
expect:
  status: waiting
  path: [walk, transcript, walk, transcript]
