steps:
  - run: npm test
    timeout: 30
