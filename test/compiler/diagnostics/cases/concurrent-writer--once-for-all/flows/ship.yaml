steps:
  - id: modules
    each: [parser, printer]
    concurrency: 2
    steps:
      - agent: coder
      - { run: npm test, fix: coder }
