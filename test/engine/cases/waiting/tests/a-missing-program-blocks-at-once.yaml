flow: main
answers:
  ci: [{ code: 127 }, { stdout: { state: green } }]
expect: { waiting: { ci: blocked }, findings: could not run }
