steps:
  - run: [ -f package.json ] && npm test
