flow: replan
answers:
  sub/build: { blocked: Two designs fit }
  sub/build/strategist: { wall: architectural-call }
expect: { status: failed, calls: { plan: 1 } }
