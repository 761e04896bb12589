flow: main
answers:
  work/up: { blocked: No daemon }
expect: { status: waiting, waiting: { work/up: blocked }, calls: { work/finally/down: 0, finally/clean: 0 } }
