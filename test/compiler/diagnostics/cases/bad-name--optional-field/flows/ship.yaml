inputs:
  note?: string
steps:
  - run: npm test
