inputs:
  brief: string
checks:
  - run: npm test
