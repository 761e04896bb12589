steps:
  - run: npm test
    cwd: ../other
