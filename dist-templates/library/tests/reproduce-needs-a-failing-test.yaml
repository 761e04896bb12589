description: A test that passes does not reproduce a bug.
flow: reproduce
inputs: { task: An empty list crashes the export }
vars: { test: npm test }
answers:
  write: { output: { test: export.test.js, failure: TypeError } }
  red/tests-fail: [{ code: 1, stdout: The tests pass }, { code: 0 }]
expect:
  status: done
  path: [before, write, red, write, red]
  calls: { red/reason: 1 }
