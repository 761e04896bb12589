flow: main
answers: { build/checkpoint: approve }
expect: { status: waiting, waiting: { ship/checkpoint: ask }, calls: { test: 1, ship: 0 } }
