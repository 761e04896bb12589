description: A test command that never ends is found out before any agent is called.
flow: unattended
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  baseline: { timedOut: true }
expect:
  status: failed
  path: [safe, baseline, tests-run]
