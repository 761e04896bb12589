step:
  - run: npm test
