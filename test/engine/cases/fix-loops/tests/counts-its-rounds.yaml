flow: main
answers:
  test: [{ code: 1, stdout: 2 failing }, { code: 1, stdout: 1 failing }, { code: 0 }]
expect: { status: done, result: 3, calls: { test/fix: 2 } }
