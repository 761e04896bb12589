inputs:
  task: string
steps:
  - agent: coder
    prompt: ${{ task }}
