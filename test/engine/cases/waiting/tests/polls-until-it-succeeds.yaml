flow: main
answers:
  ci: [{ code: 1 }, { code: 8 }, { stdout: { state: green } }]
expect: { path: [wait-1, ci], result: green }
