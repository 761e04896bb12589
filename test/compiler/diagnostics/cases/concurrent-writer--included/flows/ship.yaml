steps:
  - id: files
    each: [a, b]
    concurrency: 2
    steps:
      - flow: part
