flow: main
answers:
  plan: { output: { tasks: [all] } }
expect: { status: waiting, waiting: { plan: blocked }, calls: { plan: 3 } }
