steps:
  - agent: coder
   prompt: Add a flag.
