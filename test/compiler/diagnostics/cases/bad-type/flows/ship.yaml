inputs:
  size: [small, large]
steps:
  - run: npm test
