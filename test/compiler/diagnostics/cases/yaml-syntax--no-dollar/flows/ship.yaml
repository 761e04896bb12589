inputs: { task: string }
steps:
  - agent: coder
    prompt: {{ inputs.task }}
