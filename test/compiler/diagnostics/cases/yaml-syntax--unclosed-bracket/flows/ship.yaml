steps:
  - review: [reader, thinker
  - run: npm test
