flow: main
answers:
  test: { code: 126 }
expect: { status: waiting, calls: { test/fix: 0 } }
