description: Nothing starts on a protected branch.
flow: unattended
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  safe/branch: { findings: [{ severity: critical, problem: main is protected }] }
expect:
  status: failed
  path: [safe]
