flow: main
answers:
  work/finally/tell: { summary: Told. }
  work/finally/down: { blocked: No daemon }
halts:
  work/finally/down: stop
expect: { status: stopped, calls: { work/finally/down: 1, publish: 0, finally/clean: 1 } }
