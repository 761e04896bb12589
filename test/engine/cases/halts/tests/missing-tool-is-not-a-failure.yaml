flow: main
answers:
  plan: { output: { size: 2 } }
  test: { code: 127 }
expect: { status: waiting, waiting: { test: blocked }, calls: { build: 1 } }
