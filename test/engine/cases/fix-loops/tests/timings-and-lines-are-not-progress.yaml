flow: main
answers:
  test: [{ code: 1, stdout: "sum.js:10 failed in 12.5ms" }, { code: 1, stdout: "sum.js:14 failed in 9ms" }, { code: 0 }]
expect: { status: waiting, waiting: { test: stalled }, calls: { test/fix: 1 } }
