flow: main
answers:
  confirm: approve
  test: { code: 1, stdout: expected 4 and got 5 }
expect:
  status: done
  path: [build, confirm, test, build, confirm, test, build, confirm, test, report]
  prompts: { build: expected 4 and got 5, confirm: expected 4 and got 5 }
  findings: [expected 4 and got 5]
