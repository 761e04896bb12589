flow: main
answers: { build/checkpoint: reject }
expect: { status: waiting, waiting: { build: blocked }, calls: { build: 0 } }
