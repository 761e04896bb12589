flow: main
inputs: { files: [a, b, c, d] }
expect: { status: waiting, waiting: { all: blocked }, calls: { all/look: 0 } }
