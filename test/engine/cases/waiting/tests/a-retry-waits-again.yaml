flow: main
answers:
  ci: [{ timedOut: true }, { stdout: { state: green } }]
halts: { ci: retry }
expect: { path: [wait-1, ci, ci], result: green }
