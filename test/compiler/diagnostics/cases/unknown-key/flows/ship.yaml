steps:
  - agent: coder
    promt: Add a flag.
