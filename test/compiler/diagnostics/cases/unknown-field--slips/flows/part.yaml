inputs:
  task: string
steps:
  - agent: coder
