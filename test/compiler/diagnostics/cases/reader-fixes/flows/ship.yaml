steps:
  - run: npm test
    fix: reader
