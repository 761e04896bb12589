strategist: coder
steps:
  - gate: ready
