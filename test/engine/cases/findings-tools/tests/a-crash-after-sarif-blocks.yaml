flow: sarif
answers:
  lint: { code: 2, stdout: '{"runs":[{"results":[{"level":"note"}]}]}' }
expect: { waiting: { lint: blocked }, findings: seems to have crashed }
