flow: main
answers:
  work/test: { code: 2 }
  work/finally/tell: { summary: Told. }
expect:
  status: failed
  calls: { work/finally/down: 1, publish: 0, finally/clean: 1 }
  prompts: { work/finally/tell: "as fail, with 1 findings and code 2" }
  findings: [make test]
