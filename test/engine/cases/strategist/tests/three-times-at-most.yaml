flow: main
answers:
  sub/build: { blocked: The table is locked }
  sub/build/strategist: { approach: Wait }
expect: { status: waiting, calls: { sub/build: 4, sub/build/strategist: 3 } }
