steps:
  - run: npm test
