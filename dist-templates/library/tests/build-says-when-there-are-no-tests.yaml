description: Without a test command, the outcome says that no tests were run.
flow: build
inputs: { task: Add a --dry-run flag }
vars: { test: "" }
expect:
  status: done
  findings: [No tests were run]
