flow: main
answers:
  plan: { output: { size: 2 } }
  test: { code: 1 }
expect: { status: waiting, waiting: { test: verdict }, path: [plan, build, test, build, test] }
