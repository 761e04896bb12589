inputs:
  count: number
  name: string
steps:
  - agent: coder
