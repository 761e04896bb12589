flow: main
answers:
  work/up: { blocked: No daemon }
halts:
  work/up: stop
expect:
  status: stopped
  path: [work, work/up, work/finally, work/finally/down, finally, finally/clean, finally/sure]
  calls: { work/finally/tell: 0, work/finally/down: 1, publish: 0, finally/drop: 0 }
