steps:
  - run: npm test
    paths: **/*.ts
