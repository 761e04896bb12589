steps:
  - agent: coder
    run: npm test
