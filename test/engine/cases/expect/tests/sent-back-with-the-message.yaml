flow: main
answers:
  plan: [{ output: { tasks: [all] } }, { output: { tasks: [a, b] } }]
expect:
  status: done
  result: { tasks: [a, b], notes: [] }
  prompts: { plan: "Only 1 task, so split it." }
