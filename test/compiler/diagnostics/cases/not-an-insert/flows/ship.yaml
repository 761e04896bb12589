inputs:
  task: string
steps:
  - agent: coder
    prompt: Do {{ inputs.task }}
