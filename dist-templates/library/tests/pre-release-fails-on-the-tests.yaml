description: Failing tests end the run before any agent is called.
flow: pre-release
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  verify/tests: { code: 1, stdout: 1 failing }
expect:
  status: failed
  path: [verify]
