flow: main
answers:
  ready/lint: { stdout: "Segmentation fault" }
expect: { status: waiting, waiting: { ready: blocked } }
