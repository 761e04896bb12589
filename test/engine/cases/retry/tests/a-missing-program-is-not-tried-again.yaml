flow: main
answers:
  deploy: { code: 127 }
expect: { status: waiting, waiting: { deploy: blocked }, calls: { deploy: 1 } }
