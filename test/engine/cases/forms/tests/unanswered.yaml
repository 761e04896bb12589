flow: main
expect: { status: waiting, waiting: { size: ask } }
