flow: main
answers:
  sub/build: { blocked: The table is locked }
  sub/build/strategist: { wall: architectural-call }
expect: { status: waiting, waiting: { sub/build: blocked }, calls: { sub/build: 1 } }
