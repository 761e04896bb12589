description: A tester who keeps leaving out a listed case is blocked, not passed.
flow: test-execute
inputs: { task: Add a --dry-run flag, context: "CASE-1: A full folder. CASE-2: An empty folder." }
vars: { test: npm test }
answers:
  execute: { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
expect:
  status: waiting
  waiting: { execute: blocked }
