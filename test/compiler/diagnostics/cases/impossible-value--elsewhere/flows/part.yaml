inputs:
  tier: { enum: [functional, polished] }
steps:
  - agent: coder
