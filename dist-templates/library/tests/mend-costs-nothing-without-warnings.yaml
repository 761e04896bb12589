description: With nothing put off, no agent is called and no test is run.
flow: mend
vars: { test: npm test }
expect:
  calls: { warnings: 0 }
