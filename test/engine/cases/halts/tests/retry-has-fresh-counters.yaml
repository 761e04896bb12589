flow: main
answers:
  plan: { output: { size: 2 } }
  test: [{ code: 1 }, { code: 1 }, { code: 1 }, { code: 0 }]
halts: { test: retry }
expect: { status: done, path: [plan, build, test, build, test, test, build, test, publish] }
