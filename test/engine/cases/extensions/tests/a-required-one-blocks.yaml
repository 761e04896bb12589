flow: main
answers:
  look/licence/scan: { timedOut: true }
expect: { status: waiting, waiting: { look: blocked } }
