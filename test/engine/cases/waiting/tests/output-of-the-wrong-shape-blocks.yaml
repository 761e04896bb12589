flow: main
answers:
  ci: { stdout: { colour: green } }
expect: { waiting: { ci: blocked }, findings: did not print what was expected }
