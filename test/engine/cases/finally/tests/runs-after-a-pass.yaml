flow: main
answers:
  work/finally/tell: { summary: Told. }
expect:
  status: done
  calls: { work/finally/down: 1, publish: 1, finally/drop: 1 }
  prompts: { work/finally/tell: "as pass, with 0 findings and code 0" }
