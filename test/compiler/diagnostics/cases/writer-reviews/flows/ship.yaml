steps:
  - review: coder
