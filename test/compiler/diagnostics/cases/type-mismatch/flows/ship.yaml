inputs:
  count: number
steps:
  - each: inputs.count
    steps:
      - agent: coder
