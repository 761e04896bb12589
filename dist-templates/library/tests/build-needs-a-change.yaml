description: An implementer who twice changes nothing halts the run, although the tests pass.
flow: build
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  changed: { findings: [{ severity: critical, problem: No file changed }] }
expect:
  status: waiting
  waiting: changed
  calls: { implement: 2 }
