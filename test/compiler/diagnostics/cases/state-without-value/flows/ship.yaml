state:
  tries: integer
steps:
  - run: npm test
