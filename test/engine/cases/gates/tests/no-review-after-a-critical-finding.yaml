flow: main
answers:
  ready/tests: { code: 2 }
expect: { status: failed, calls: { ready/code/reader: 0, ready/lint: 1 } }
