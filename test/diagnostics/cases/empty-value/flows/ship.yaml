steps:
  - agent: coder
    prompt:
