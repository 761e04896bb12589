steps:
  - agent: codr
