flow: main
answers:
  ci: [{ code: 1 }, { code: 1 }, { code: 1, stderr: Still queued }, { stdout: { state: green } }]
expect: { waiting: { ci: verdict }, findings: [did not succeed within 2m, Still queued] }
