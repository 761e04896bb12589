description: A guarded commit of a file that is off limits waits for a person.
flow: commit
inputs: { message: Add a column, guarded: true }
vars: { test: npm test }
answers:
  off-limits/scope: { findings: [{ severity: critical, problem: migrations/2.sql may not change }] }
expect:
  waiting: off-limits
  calls: { scans/dependencies: 1, commit: 0 }
