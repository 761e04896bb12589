description: A tester who edits the product to make a case pass fails the flow, so that the edit is built and reviewed.
flow: test-execute
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  execute: { output: { graphical: false, cases: [{ id: keeps, passed: true, observed: Every file is still there }] } }
  honest:
    { findings: [{ severity: critical, problem: The tester edited cli.js, why: Nobody reviewed it, fix: Undo it }] }
expect:
  status: failed
  calls: { execute: 3 }
  prompts: { execute: The tester edited cli.js }
