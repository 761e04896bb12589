checks:
  - review: [reader, coder]
