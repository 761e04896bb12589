flow: main
answers:
  check/tests: { code: 1 }
expect: { status: waiting, waiting: { check: verdict }, calls: { check/tests: 2 } }
