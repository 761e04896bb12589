flow: main
answers:
  deploy: [{ code: 1 }, { timedOut: true }, { code: 0 }]
expect: { status: done, calls: { deploy: 3, check/tests: 1 } }
