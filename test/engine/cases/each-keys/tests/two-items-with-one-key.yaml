flow: main
inputs: { names: [a, a] }
expect: { status: waiting, waiting: { all: blocked }, calls: { all/build: 0 } }
