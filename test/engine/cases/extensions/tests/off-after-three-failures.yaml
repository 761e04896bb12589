flow: main
answers:
  parts/build/brief/context: { timedOut: true }
  look/tokens/lint: { stdout: rubbish }
expect: { status: done, calls: { parts/build/brief/context: 3, parts/build: 4, look/licence/scan: 1, look: 1 } }
