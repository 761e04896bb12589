flow: main
answers:
  ready/code/thinker: { blocked: Out of time }
expect: { status: waiting, waiting: { ready: blocked } }
