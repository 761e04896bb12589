flow: main
expect: { status: waiting, waiting: { ready: blocked } }
