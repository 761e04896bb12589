steps:
  - flow: coder
