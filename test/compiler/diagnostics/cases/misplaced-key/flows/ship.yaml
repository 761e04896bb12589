steps:
  - agent: coder
    fix: coder
